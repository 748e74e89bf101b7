#include "render/raster/haze_map.h"

namespace lampwright {

void HazeMap::upload()
{
    if (std::exchange(m_version, m_seen.version()) == m_seen.version())
        return;
    const SeenHaze::Map& map = m_seen.map();
    m_cell = map.cell;
    if (map.nodes.empty())
        m_texture = {};
    else
        m_texture.write(map.size, rgbaFloats, map.nodes.data());
}

void HazeMap::bindTo(Program& program, const Surfaces& surfaces) const
{
    program.set("haze", m_texture);
    program.set("hazePlacing", vec3(m_texture.size() - 1, 1 / (m_cell * static_cast<float>(surfaces.pictureSize().x))));
}

} // namespace lampwright
