#include "render/trace/lens_filter.h"
#include "render/trace/traced_picture.h"

// What a TracedPicture makes of its film.

namespace lampwright {

Picture TracedPicture::smoothed() const
{
    Picture bare = withBackground(denoised(m_film), m_film);
    smoothLensNoise(bare.pixels, m_film);
    return withFixtures(std::move(bare));
}

Picture TracedPicture::withFixtures(Picture bare) const
{
    if (m_spots && !m_spots->empty())
        layOver(bare.pixels, *m_spots, [housing = housingLuminanceIn(bare)](const FixtureSpot& spot) {
            return spot.glow + spot.shade * housing;
        });
    return bare;
}

Matte TracedPicture::matte(bool forTheEye) const
{
    Matte matte;
    const auto samples = static_cast<float>(std::max(m_film.samples, 1));
    for (const Film::Pixel& pixel : m_film.pixels) {
        matte.alpha.push_back(std::max(1 - pixel.clear / samples, 0.0F));
        matte.outline.push_back(1 - pixel.empty / samples);
    }
    if (forTheEye) {
        smoothLensNoise(matte.alpha, m_film);
        smoothLensNoise(matte.outline, m_film);
    }
    if (m_spots)
        matte.add(*m_spots, hasLens());
    return matte;
}

std::vector<PictureLayer> TracedPicture::layers() &&
{
    std::vector<PictureLayer> layers;
    if (m_film.shares.empty() || !m_spots)
        return layers;
    const float housing = m_spots->empty() ? 0 : housingLuminanceIn(withBackground(developed(m_film), m_film));
    for (unsigned layer = 0; layer < m_film.shares.size(); ++layer) {
        Picture share{m_film.size, std::move(m_film.shares[layer])};
        for (vec3& pixel : share.pixels)
            pixel /= static_cast<float>(std::max(m_film.samples, 1));
        layOver(share.pixels, *m_spots, [&](const FixtureSpot& spot) {
            return (m_layers.of(spot.light) == layer ? spot.glow : vec3(0)) +
                   (layer == LightLayers::rest ? spot.shade * housing : 0);
        });
        layers.push_back({m_layers.names()[layer], std::move(share)});
    }
    return layers;
}

} // namespace lampwright
