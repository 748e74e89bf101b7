#pragma once

#include "ui/widgets/binding.h"

namespace lampwright {

class Viewport;

/// The rows for one kind of subject.
struct Section {
    QString title; ///< "3 lights"; empty where the headings say enough.
    std::vector<Binding> bindings;
};

/// The properties that all the selected lights share, then the objects', then the meters'.
std::vector<Section> selectionPage(const Document& document, const Viewport& viewport);

/// Camera, ambient and rendering.
std::vector<Section> scenePage(const Document& document, const Viewport& viewport);

/// Differs whenever either page would have other rows or subjects.
std::vector<std::uint64_t> pageShape(const Document& document);

} // namespace lampwright
