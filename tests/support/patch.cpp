#include "tests/support/patch.hpp"

#include <z_libpd.h>

#include <utility>

namespace discern::testing {

// The least that Pd can send a message to.
struct Patch::Listener {
  t_pd pd;
  t_symbol* name;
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
  canvas_ = static_cast<t_pd*>(libpd_openfile("test.pd", folder_.path().c_str()));
  if (canvas_ == nullptr) fail("Pd cannot open ", folder_.path_of("test.pd"));
  dollar_zero_ = libpd_getdollarzero(canvas_);
}

Patch::~Patch() {
  libpd_closefile(canvas_);
  for (Listener& listener : listeners_) pd_unbind(&listener.pd, listener.name);
}

t_pd* Patch::receiver(const std::string& name) const {
  t_pd* const bound = local_symbol(name)->s_thing;
  if (bound == nullptr) fail("the patch has no [r $0-", name, "]");
  return bound;
}

void Patch::listen(const std::string& name, Handler handler) {
  static t_class* const listener_class = Listener::make_class();
  listeners_.push_back({listener_class, local_symbol(name), std::move(handler)});
  pd_bind(&listeners_.back().pd, listeners_.back().name);
}

void Patch::edit(const std::string& text) { send_text(canvas_, text); }

t_symbol* Patch::local_symbol(const std::string& name) const {
  return gensym(text(dollar_zero_, "-", name).c_str());
}

}  // namespace discern::testing
