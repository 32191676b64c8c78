#include "tests/pd/shipped_patch.hpp"

#include <z_libpd.h>
// These need m_pd.h to come first.
#include <g_canvas.h>
extern "C" {
#include <m_imp.h>
}

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "tests/support/classifiers.hpp"

namespace discern::testing {
namespace {

constexpr const char* library_folder = DISCERN_BUILD_DIR "/discern";

std::string text_in(t_object* box) {
  char* characters = nullptr;
  int length = 0;
  binbuf_gettext(box->te_binbuf, &characters, &length);
  std::string words(characters, length);
  freebytes(characters, length);
  return words;
}

std::string class_of(t_gobj* graphic) { return class_getname(graphic->g_pd); }

// Through subpatches, and through abstractions too if asked.
void for_each_graphic(t_canvas* canvas, bool enter_abstractions,
                      const std::function<void(t_gobj*, t_canvas*)>& visit) {
  for (t_gobj* each = canvas->gl_list; each != nullptr; each = each->g_next) {
    visit(each, canvas);
    auto* inner = reinterpret_cast<t_canvas*>(each);
    if (class_of(each) == "canvas" && (enter_abstractions || canvas_isabstraction(inner) == 0)) {
      for_each_graphic(inner, enter_abstractions, visit);
    }
  }
}

void for_each_shape(t_object* plot, const std::function<void(t_template*, t_word*)>& visit) {
  for_each_graphic(reinterpret_cast<t_canvas*>(plot), false, [&](t_gobj* graphic, t_canvas*) {
    auto* scalar = reinterpret_cast<t_scalar*>(graphic);
    if (class_of(graphic) == "scalar")
      visit(template_findbyname(scalar->sc_template), scalar->sc_vec);
  });
}

std::vector<t_canvas*> open_patches() {
  std::vector<t_canvas*> patches;
  for (t_canvas* each = pd_getcanvaslist(); each != nullptr; each = each->gl_next)
    patches.push_back(each);
  return patches;
}

}  // namespace

std::vector<std::string> shipped_patches() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(library_folder)) {
    if (entry.path().extension() == ".pd")
      names.push_back(entry.path().lexically_relative(library_folder));
  }
  std::ranges::sort(names);
  return names;
}

std::string shipped_path(const std::string& name) {
  return std::filesystem::path(library_folder) / name;
}

ShippedPatch::ShippedPatch(const std::string& name) {
  start_pd();
  take_console();
  others_ = open_patches();
  const std::filesystem::path path = shipped_path(name);
  canvas_ =
      static_cast<t_canvas*>(libpd_openfile(path.filename().c_str(), path.parent_path().c_str()));
  if (canvas_ == nullptr) fail("Pd cannot open ", name);
  settle();
}

ShippedPatch::~ShippedPatch() {
  send_text(gensym("pd")->s_thing, "dsp 0");
  for (t_canvas* patch : open_patches()) {
    if (std::ranges::find(others_, patch) == others_.end()) libpd_closefile(patch);
  }
}

void ShippedPatch::run(double milliseconds) {
  for (int ticks = 0; ticks * tick_ms < milliseconds; ++ticks) tick();
}

void ShippedPatch::settle() {
  for (int round = 0; round < 3; ++round) {
    for_each_graphic(canvas_, false, [](t_gobj* graphic, t_canvas*) {
      if (zgetfn(&graphic->g_pd, gensym("loadbang")) != nullptr &&
          class_of(graphic).starts_with("discern") &&
          obj_noutlets(pd_checkobject(&graphic->g_pd)) == 4)
        send_text(&graphic->g_pd, "wait");
    });
    run(80);
  }
}

t_object* ShippedPatch::find(const std::string& start, int which) const {
  std::vector<t_object*> found;
  for_each_graphic(canvas_, false, [&](t_gobj* graphic, t_canvas*) {
    t_object* box = pd_checkobject(&graphic->g_pd);
    if (box != nullptr && box->te_type != T_TEXT && (text_in(box) + " ").starts_with(start + " "))
      found.push_back(box);
  });
  if (which >= std::ssize(found)) fail("the patch has no box '", start, "'");
  return found[which];
}

void ShippedPatch::click(const std::string& message) { send(message, "bang"); }

void ShippedPatch::send(const std::string& box, const std::string& text, int which) {
  send_text(&find(box, which)->te_pd, text);
  settle();
}

void ShippedPatch::drag_in_plot(const std::vector<std::pair<double, double>>& places) {
  t_object* plot = find("discern.plot", 0);
  const auto at = [&](const std::pair<double, double>& place) {
    return text(std::round(plot->te_xpix + 320 * place.first), " ",
                std::round(plot->te_ypix + 320 * (1 - place.second)));
  };
  send_text(&canvas_->gl_pd, text("vis 1, map 1, mouse ", at(places[0]), " 1 0"));
  for (const auto& place : places) send_text(&canvas_->gl_pd, text("motion ", at(place), " 0"));
  send_text(&canvas_->gl_pd, text("mouseup ", at(places.back()), " 1"));
  settle();
}

void ShippedPatch::click_every_message(const std::function<void(const std::string&)>& after_each) {
  std::vector<t_object*> messages;
  for_each_graphic(canvas_, false, [&](t_gobj* graphic, t_canvas*) {
    if (class_of(graphic) == "message") messages.push_back(pd_checkobject(&graphic->g_pd));
  });
  for (t_object* message : messages) {
    // One with a $ is filled in by other boxes, and one that quits is for batch runs.
    const std::string words = text_in(message);
    if (words.find('$') != std::string::npos || words.find("pd quit") != std::string::npos)
      continue;
    send_text(&message->te_pd, "bang");
    settle();
    after_each(words);
  }
}

void ShippedPatch::save() { send_text(&canvas_->gl_pd, "menusave"); }

std::vector<t_object*> ShippedPatch::wired_classifiers() const {
  std::vector<t_object*> found;
  for_each_graphic(canvas_, false, [&](t_gobj* graphic, t_canvas*) {
    if (std::ranges::count(classifiers, class_of(graphic)) == 0) return;
    t_object* box = pd_checkobject(&graphic->g_pd);
    t_outlet* labels = nullptr;
    if (obj_starttraverseoutlet(box, &labels, 0) != nullptr) found.push_back(box);
  });
  return found;
}

int ShippedPatch::classifier_count() const { return static_cast<int>(wired_classifiers().size()); }

std::string ShippedPatch::ask_classifier(int which, const std::string& text) {
  t_object* classifier = wired_classifiers().at(which);
  send_text(&pd_objectmaker, "print asked");
  t_object* print = pd_checkobject(pd_newest());
  obj_connect(classifier, 3, print, 0);
  send_text(&classifier->te_pd, text);
  obj_disconnect(classifier, 3, print, 0);
  pd_free(&print->te_pd);
  std::string replies;
  for (const std::string& line : take_console()) {
    if (line.starts_with("asked: ")) replies += line.substr(line.find(' ') + 1) + "\n";
  }
  settle();
  return replies;
}

std::string ShippedPatch::shown(const std::string& kind, int which) const {
  std::vector<std::string> values;
  for (t_gobj* each = canvas_->gl_list; each != nullptr; each = each->g_next) {
    if (class_of(each) != "gatom") continue;
    t_binbuf* saved = binbuf_new();
    gobj_save(each, saved);
    if (atom_getsymbol(binbuf_getvec(saved) + 1)->s_name == kind)
      values.push_back(text_in(pd_checkobject(&each->g_pd)));
    binbuf_free(saved);
  }
  return values.at(which);
}

std::vector<std::string> ShippedPatch::plot_words() const {
  std::vector<std::string> words;
  for_each_shape(find("discern.plot", 0), [&](t_template* layout, t_word* fields) {
    if (template_getfloat(layout, gensym("worded"), fields, 0) != 0)
      words.emplace_back(template_getsymbol(layout, gensym("words"), fields, 0)->s_name);
  });
  return words;
}

int ShippedPatch::plot_shapes() const {
  int count = 0;
  for_each_shape(find("discern.plot", 0), [&](t_template* layout, t_word* fields) {
    count += template_getfloat(layout, gensym("solid"), fields, 0) != 0 ? 1 : 0;
  });
  return count;
}

bool ShippedPatch::is_unsaved() const { return canvas_->gl_dirty != 0; }

std::string ShippedPatch::errors() {
  std::string all;
  for (const std::string& line : take_console()) {
    if (line.starts_with("error") || line.ends_with("couldn't create") ||
        line.ends_with("connection failed"))
      all += line + "\n";
  }
  return all;
}

}  // namespace discern::testing
