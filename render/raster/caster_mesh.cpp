#include "render/raster/caster_mesh.h"

#include "render/rays/parallel.h"

#include <meshoptimizer.h>

namespace lampwright {
namespace {

constexpr size_t mostPieceTriangles = 24'000;
constexpr size_t fewestIndicesToSimplify = 3 * 96;

/// Halves the triangles along their longest extent until each run is small enough.
void splitIntoRuns(const Mesh& mesh, std::span<glm::uvec3> triangles, std::vector<std::span<glm::uvec3>>& runs)
{
    if (triangles.size() <= mostPieceTriangles) {
        runs.push_back(triangles);
        return;
    }
    Box box;
    for (size_t i = 0; i < triangles.size(); i += 61)
        box.include(dvec3(mesh.positions[triangles[i].x]));
    const dvec3 size = box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const size_t half = triangles.size() / 2;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const glm::uvec3& triangle) { return mesh.positions[triangle.x][axis]; });
    splitIntoRuns(mesh, triangles.first(half), runs);
    splitIntoRuns(mesh, triangles.subspan(half), runs);
}

void addCoarserLevels(CasterPiece& piece)
{
    const float* positions = &piece.positions[0].x;
    const double scale = meshopt_simplifyScale(positions, piece.positions.size(), sizeof(vec3));
    while (piece.levels.back().indexCount >= fewestIndicesToSimplify) {
        const CasterPiece::Level finer = piece.levels.back();
        std::vector<unsigned> coarser(finer.indexCount);
        float error = 0;
        // Locked borders keep neighbouring pieces joined, so that no light slips between them.
        coarser.resize(meshopt_simplify(coarser.data(), &piece.indices[finer.firstIndex], finer.indexCount, positions,
                                        piece.positions.size(), sizeof(vec3), finer.indexCount / 3, 0.1F,
                                        meshopt_SimplifyLockBorder, &error));
        if (coarser.empty() || coarser.size() > finer.indexCount * 3 / 4)
            return;
        piece.levels.push_back({piece.indices.size(), coarser.size(), finer.error + error * scale});
        piece.indices.insert(piece.indices.end(), coarser.begin(), coarser.end());
    }
}

CasterPiece pieceOf(const Mesh& mesh, std::span<const glm::uvec3> triangles)
{
    std::vector<vec3> corners;
    corners.reserve(3 * triangles.size());
    for (const glm::uvec3& triangle : triangles)
        corners.insert(corners.end(),
                       {mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]});

    // Welding by position removes the seams of normals and textures, which would hold the simplifier back.
    CasterPiece piece;
    piece.indices.resize(corners.size());
    piece.positions.resize(meshopt_generateVertexRemap(piece.indices.data(), nullptr, corners.size(), corners.data(),
                                                       corners.size(), sizeof(vec3)));
    meshopt_remapVertexBuffer(piece.positions.data(), corners.data(), corners.size(), sizeof(vec3),
                              piece.indices.data());
    for (const vec3& position : piece.positions)
        piece.bounds.include(dvec3(position));
    piece.levels.push_back({0, piece.indices.size(), 0});
    addCoarserLevels(piece);
    return piece;
}

} // namespace

std::vector<CasterPiece> casterPiecesOf(const Mesh& mesh)
{
    std::vector<glm::uvec3> triangles = mesh.triangles;
    std::vector<std::span<glm::uvec3>> runs;
    if (!triangles.empty())
        splitIntoRuns(mesh, triangles, runs);
    std::vector<CasterPiece> pieces(runs.size());
    tbb::parallel_for(size_t{0}, runs.size(), [&](size_t i) { pieces[i] = pieceOf(mesh, runs[i]); });
    return pieces;
}

} // namespace lampwright
