#pragma once

namespace lampwright {

/// As an incident-light meter with a flat diffuser gives it: N² / t = lux · ISO / 250.
double exposureValue(double lux, double iso);
double fNumber(double lux, double iso, double seconds);

} // namespace lampwright
