#include "tests/support/patch.hpp"

#include <z_libpd.h>
// This needs m_pd.h to come first.
#include <g_canvas.h>

#include <utility>

namespace discern::testing {

// The least that Pd can send a message to.
struct Patch::Listener {
  t_pd pd;
  std::string local_name;
  Handler handler;

  static void hear(Listener* self, t_symbol* selector, int count, t_atom* atoms) {
    Message message{selector->s_name, {}};
    for (const t_atom& atom : std::span(atoms, static_cast<std::size_t>(count))) {
      if (atom.a_type == A_FLOAT) {
        message.atoms.emplace_back(atom_getfloat(&atom));
      } else {
        message.atoms.emplace_back(std::string(atom_getsymbol(&atom)->s_name));
      }
    }
    self->handler(message);
  }

  static t_class* make_class() {
    t_class* const made =
        class_new(gensym("test-listener"), nullptr, nullptr, sizeof(Listener), CLASS_PD, A_NULL);
    class_addanything(made, hear);
    return made;
  }
};

std::string patch_source(const std::string& lines) {
  return "#N canvas 0 50 450 300 12;\n"
         "#X declare -lib discern;\n"
         "#X obj 10 10 declare -lib discern;\n" +
         lines;
}

Patch::Patch(const std::string& lines) {
  start_pd();
  folder_.write("test.pd", patch_source(lines));
  open();
}

void Patch::open() {
  canvas_ = static_cast<t_pd*>(libpd_openfile("test.pd", folder_.path().c_str()));
  if (canvas_ == nullptr) fail("Pd cannot open ", folder_.path_of("test.pd"));
  dollar_zero_ = libpd_getdollarzero(canvas_);
}

Patch::~Patch() {
  libpd_closefile(canvas_);
  for (Listener& listener : listeners_) pd_unbind(&listener.pd, local_symbol(listener.local_name));
}

void Patch::reopen() {
  libpd_closefile(canvas_);
  for (Listener& listener : listeners_) pd_unbind(&listener.pd, local_symbol(listener.local_name));
  open();
  for (Listener& listener : listeners_) pd_bind(&listener.pd, local_symbol(listener.local_name));
}

void Patch::move_to(const std::string& folder) {
  canvas_rename(reinterpret_cast<t_canvas*>(canvas_), gensym("test.pd"), gensym(folder.c_str()));
}

bool Patch::is_unsaved() const { return reinterpret_cast<t_canvas*>(canvas_)->gl_dirty != 0; }

int Patch::object_count() const {
  int count = 0;
  for (t_gobj* each = reinterpret_cast<t_canvas*>(canvas_)->gl_list; each != nullptr;
       each = each->g_next)
    ++count;
  return count;
}

t_pd* Patch::receiver(const std::string& name) const {
  t_pd* const bound = local_symbol(name)->s_thing;
  if (bound == nullptr) fail("the patch has no [r $0-", name, "]");
  return bound;
}

void Patch::listen(const std::string& name, Handler handler) {
  static t_class* const listener_class = Listener::make_class();
  listeners_.push_back({listener_class, name, std::move(handler)});
  pd_bind(&listeners_.back().pd, local_symbol(name));
}

void Patch::edit(const std::string& text) { send_text(canvas_, text); }

t_symbol* Patch::local_symbol(const std::string& name) const {
  return gensym(text(dollar_zero_, "-", name).c_str());
}

}  // namespace discern::testing
