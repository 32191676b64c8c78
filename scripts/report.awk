# Lays out the replies that train-and-test.pd prints: one row of the confusion for each class,
# then the accuracy. Fails unless Pd got as far as the accuracy without an error.

function unescaped(text) {
  gsub(SUBSEP, " ", text)
  gsub(/\\/, "", text)
  return text
}

# Pd's own lines, errors among them, pass through.
$1 == "error:" { failed = 1 }
$1 != "reply:" { print; next }

# Pd prints a space within a label as "\ ".
{ gsub(/\\ /, SUBSEP) }

$2 == "status" && $3 == "method" { method = $4; for (i = 5; i <= NF; ++i) method = method " " $i }
$2 == "status" && $3 == "examples" { examples = $4 }
$2 == "status" && $3 == "features" { features = $4 }
$2 == "undecided" { undecided = $3 }
$2 == "accuracy" { accuracy = $3 }

$2 == "confusion" && $5 > 0 {
  truth = unescaped($3)
  answer = unescaped($4)
  if (!(truth in mistakes)) {
    classes[++class_count] = truth
    mistakes[truth] = ""
    if (length(truth) > longest_label) longest_label = length(truth)
  }
  if (answer == truth) right[truth] = $5
  else mistakes[truth] = mistakes[truth] (mistakes[truth] == "" ? "" : ", ") answer " (" $5 ")"
}

END {
  if (failed || accuracy == "") exit 1
  printf "%s learnt from %d examples of %d features\n\n", method, examples, features
  row = "%-" (longest_label > 5 ? longest_label : 5) "s %6s  %s\n"
  printf row, "class", "right", "confusion: taken for (times)"
  for (i = 1; i <= class_count; ++i) {
    truth = classes[i]
    printf row, truth, right[truth] + 0, mistakes[truth]
  }
  print ""
  if (undecided > 0) printf "undecided %.2f %%\n", 100 * undecided
  printf "accuracy %.2f %%\n", 100 * accuracy
}
