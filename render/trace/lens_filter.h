#pragma once

#include "render/trace/film.h"

namespace lampwright {

/// What a pixel's samples met, summed. Through a lens, the surface at its centre says little about it.
class BlurredGuide {
public:
    /// Counts a sample whose blur circle has that radius in pixels, and that met `surface`, if anything.
    void add(Film::Pixel& pixel, double blur, const std::optional<Film::Guide>& surface);
    /// The mean surface where the pixel is blurred, and else `centre`. Its normal is short where the samples disagree,
    /// which keeps denoised() from sharpening a blurred edge.
    Film::Guide settled(const Film::Pixel& pixel, const Film::Guide& centre) const;

private:
    Film::Guide m_sum;

    float m_hits = 0;
    float m_samples = 0;
};

/// Smooths what is out of focus over a small part of its blur circle, where it has no detail but noise. It keeps the
/// sum, and fades as the samples grow. For floats and vec3s.
template <typename Value>
void smoothLensNoise(std::vector<Value>& values, const Film& film);

} // namespace lampwright
