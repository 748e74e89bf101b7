#include "render/scene/level_surface.h"

namespace lampwright {
namespace {

using GridNode = glm::ivec3;

class SurfaceNet {
public:
    SurfaceNet(Mesh& mesh, const std::function<float(const vec3&)>& field,
               const std::array<std::vector<float>, 3>& planes)
        : m_mesh(mesh),
          m_field(field),
          m_planes(planes),
          m_size(planes[0].size(), planes[1].size(), planes[2].size()),
          m_values(static_cast<size_t>(m_size.x) * m_size.y * m_size.z),
          m_vertices(m_values.size(), unmade)
    {
        for (int x = 0; x < m_size.x; ++x)
            for (int y = 0; y < m_size.y; ++y)
                sampleRow(x, y);
    }

    /// A quad for each edge of the grid that the surface crosses.
    void addQuads()
    {
        for (int x = 1; x < m_size.x - 1; ++x)
            for (int y = 1; y < m_size.y - 1; ++y)
                for (int z = 1; z < m_size.z - 1; ++z)
                    for (int axis = 0; axis < 3; ++axis)
                        if (isInside({x, y, z}) != isInside(GridNode(x, y, z) + stepAlong(axis)))
                            addQuad({x, y, z}, axis);
    }

private:
    static constexpr unsigned unmade = ~0U;

    static GridNode stepAlong(int axis)
    {
        GridNode step(0);
        step[axis % 3] = 1;
        return step;
    }

    size_t indexOf(const GridNode& node) const
    {
        return (static_cast<size_t>(node.x) * m_size.y + node.y) * m_size.z + node.z;
    }
    vec3 placeOf(const GridNode& node) const { return {m_planes[0][node.x], m_planes[1][node.y], m_planes[2][node.z]}; }
    bool isInside(const GridNode& node) const { return m_values[indexOf(node)] < 0; }

    /// Far from the surface, one value serves the next few nodes too.
    void sampleRow(int x, int y)
    {
        float value = 0;
        float holdsUntil = m_planes[2][0];
        for (int z = 0; z < m_size.z; ++z) {
            if (m_planes[2][z] >= holdsUntil) {
                value = m_field(placeOf({x, y, z}));
                holdsUntil = m_planes[2][z] + std::abs(value) / 2;
            }
            m_values[indexOf({x, y, z})] = value;
        }
    }

    vec3 slopeAt(const vec3& point, float step) const
    {
        vec3 sum(0);
        for (const vec3& corner : {vec3(1, 1, 1), vec3(1, -1, -1), vec3(-1, 1, -1), vec3(-1, -1, 1)})
            sum += corner * m_field(point + step * corner);
        return sum / (4 * step);
    }

    /// The mean of the crossings on the cell's edges, moved on to the surface.
    unsigned vertexOf(const GridNode& cell)
    {
        unsigned& vertex = m_vertices[indexOf(cell)];
        if (vertex != unmade)
            return vertex;
        glm::vec4 sum(0);
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            const GridNode from = cell + edge % 2 * stepAlong(axis + 1) + edge / 2 % 2 * stepAlong(axis + 2);
            const GridNode to = from + stepAlong(axis);
            if (const float start = m_values[indexOf(from)]; isInside(from) != isInside(to))
                sum += vec4(mix(placeOf(from), placeOf(to), start / (start - m_values[indexOf(to)])), 1);
        }
        const vec3 point = vec3(sum) / sum.w;
        const vec3 slope = slopeAt(point, distance(placeOf(cell), placeOf(cell + 1)) / 8);
        m_mesh.positions.push_back(clamp(point - slope * (m_field(point) / std::max(dot(slope, slope), 0.3F)),
                                         placeOf(cell), placeOf(cell + 1)));
        m_mesh.normals.push_back(normalize(slope));
        return vertex = static_cast<unsigned>(m_mesh.positions.size()) - 1;
    }

    void addQuad(const GridNode& node, int axis)
    {
        const GridNode first = stepAlong(axis + 1);
        const GridNode second = stepAlong(axis + 2);
        std::array corners{vertexOf(node - first - second), vertexOf(node - second), vertexOf(node),
                           vertexOf(node - first)};
        if (!isInside(node))
            std::ranges::reverse(corners);
        const auto lengthOf = [&](int corner) {
            return distance(m_mesh.positions[corners[corner]], m_mesh.positions[corners[corner + 2]]);
        };
        if (lengthOf(0) > lengthOf(1))
            std::ranges::rotate(corners, corners.begin() + 1);
        m_mesh.triangles.emplace_back(corners[0], corners[1], corners[2]);
        m_mesh.triangles.emplace_back(corners[0], corners[2], corners[3]);
    }

    Mesh& m_mesh;
    const std::function<float(const vec3&)>& m_field;
    const std::array<std::vector<float>, 3>& m_planes;
    GridNode m_size;
    std::vector<float> m_values;
    std::vector<unsigned> m_vertices; ///< By the cell's lowest node.
};

} // namespace

void addLevelSurface(Mesh& mesh, const std::function<float(const vec3&)>& field,
                     const std::array<std::vector<float>, 3>& planes)
{
    SurfaceNet(mesh, field, planes).addQuads();
}

} // namespace lampwright
