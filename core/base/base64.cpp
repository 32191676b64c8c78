#include "core/base/base64.hpp"

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

namespace discern {

std::string to_base64(std::string_view bytes) {
  std::string code(bytes.size() * 3 / 2 + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  const int body =
      base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), code.data(), &state);
  code.resize(body + base64_encode_blockend(code.data() + body, &state));
  std::erase(code, '\n');
  return code;
}

std::string from_base64(std::string_view code) {
  std::string bytes(code.size() * 3 / 4 + 4, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(
      base64_decode_block(code.data(), static_cast<int>(code.size()), bytes.data(), &state));
  return bytes;
}

}  // namespace discern
