#include "tests/pd/patch_file.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <set>
#include <sstream>

#include "core/base/error.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

// Reads on to the end of the canvas whose first line has just been read.
FileBox read_canvas(std::istream& file) {
  static const std::set<std::string> others_with_box{"canvas",     "msg",     "text",  "floatatom",
                                                     "symbolatom", "listbox", "array", "scalar"};
  FileBox canvas;
  canvas.kind = "subpatch";
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    FileBox box;
    std::string receiver;
    words >> receiver >> box.kind >> box.corner.x >> box.corner.y;
    if (box.kind == "restore") {
      canvas.corner = box.corner;
      canvas.line = line;
      break;
    }
    if (box.kind == "coords") canvas.is_graph = true;
    if (box.kind == "obj") std::getline(words >> std::ws, box.kind, ' ');
    box.kind = box.kind.substr(0, box.kind.find_first_of(",;"));
    box.line = line;
    const bool makes_box = line.starts_with("#X obj ") || others_with_box.contains(box.kind);
    canvas.inside.push_back(box.kind == "canvas" ? read_canvas(file) : box);
    if (makes_box) canvas.inside.back().number = canvas.box_count++;
  }
  return canvas;
}

// Wires a [throw~] like the left inlet of each [dac~], here and in the subpatches.
void tap_loudspeakers(PdWindow& pd, const std::string& receiver, const FileBox& canvas) {
  std::set<int> loudspeakers;
  for (const FileBox& box : canvas.inside) {
    if (box.kind == "subpatch") {
      const std::size_t name = box.line.find(" pd ") + 4;
      const std::size_t length = box.line.find_first_of(" ,;", name) - name;
      tap_loudspeakers(pd, "pd-" + box.line.substr(name, length), box);
    }
    if (box.kind == "dac~") loudspeakers.insert(box.number);
  }
  if (loudspeakers.empty()) return;
  pd.send(receiver + " obj 0 0 throw~ remote-ears");
  for (const FileBox& box : canvas.inside) {
    if (box.kind != "connect") continue;
    std::istringstream words(box.line.substr(std::string_view("#X connect").size()));
    int from = 0;
    int outlet = 0;
    int to = 0;
    int inlet = 0;
    words >> from >> outlet >> to >> inlet;
    if (loudspeakers.contains(to) && inlet == 0)
      pd.send(text(receiver, " connect ", from, " ", outlet, " ", canvas.box_count, " 0"));
  }
}

}  // namespace

FileBox read_patch_file(const std::string& name) {
  std::ifstream file(shipped_path(name));
  std::string first_line;
  REQUIRE(std::getline(file, first_line));
  return read_canvas(file);
}

const FileBox& box_in(const FileBox& canvas, const char* words) {
  for (const FileBox& box : canvas.inside) {
    if (box.mentions(words)) return box;
  }
  fail("the patch has no box '", words, "'");
}

PdWindow::Window open_and_listen(PdWindow& pd, const std::string& name) {
  PdWindow::Window window = pd.open(shipped_path(name));
  tap_loudspeakers(pd, window, read_patch_file(name));
  return window;
}

}  // namespace discern::testing
