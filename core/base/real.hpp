#pragma once

namespace discern {

// The host's number type. Examples and number labels keep all of its precision.
#ifdef DISCERN_DOUBLE
using Real = double;
#else
using Real = float;
#endif

}  // namespace discern
