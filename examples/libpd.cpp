// Classifies through libpd, with the library linked in. Run it with the folder of libpd.pd.
//
// With libpd installed (in Debian 12, libpd-dev from the backports):
//   make static
//   c++ -I/usr/include/pd examples/libpd.cpp build/libdiscern.a -lpd -pthread
#include <z_libpd.h>

#include <cstdio>

extern "C" void discern_setup();

namespace {

void add_features(float brightness, float noisiness) {
  libpd_add_float(brightness);
  libpd_add_float(noisiness);
}

void teach(const char* label, float brightness, float noisiness) {
  libpd_start_message(3);
  libpd_add_symbol(label);
  add_features(brightness, noisiness);
  libpd_finish_message("to-discern", "add");
}

}  // namespace

int main(int count, char** arguments) {
  libpd_init();
  discern_setup();  // in place of [declare -lib discern]
  libpd_set_symbolhook([](const char* /*source*/, const char* label) { std::puts(label); });
  libpd_bind("label");
  if (libpd_openfile("libpd.pd", count > 1 ? arguments[1] : "examples") == nullptr) return 1;

  teach("kick", 0.9F, 0.1F);
  teach("snare", 0.2F, 0.8F);
  // An app that is processing audio has no need of this: each model comes in when it is ready.
  libpd_message("to-discern", "wait", 0, nullptr);

  libpd_start_message(2);
  add_features(0.3F, 0.7F);
  libpd_finish_list("to-discern");
}
