#pragma once

#include "render/scene/scene.h"

namespace lampwright::test {

/// A path in a folder that does not exist, so that an input's links to side files find nothing.
QString nowhere(const QString& name);

/// Ends the program, which libFuzzer reports along with the input.
void require(bool holds, const char* promise);

/// Its numbers are finite, and its indices in range.
void requireSound(const Mesh& mesh);

/// What was read is valid and finite, and once saved it opens again and saves to the same bytes.
void requireSound(const Scene& scene);

/// Reads `bytes` as the photometric file `name`. Unless that is refused, its table must be fit to light with.
void tryProfile(const QByteArray& bytes, const QString& name);

/// Each fuzzer's own. It may throw Error, and nothing else.
void tryInput(const QByteArray& bytes);

} // namespace lampwright::test
