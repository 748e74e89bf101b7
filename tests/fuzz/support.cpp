#include "tests/fuzz/support.h"

#include "render/formats/profiles/profile.h"
#include "render/formats/project.h"
#include "render/scene/validation.h"

#include <array>
#include <random>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

namespace lampwright::test {
namespace {

bool isFinite(const vec3& vector)
{
    return !any(isnan(vector)) && !any(isinf(vector));
}

void requireSound(const Photometry& table)
{
    require(table.candela.size() == table.planes.size() * table.gammas.size(), "a profile's table is full");
    require(std::ranges::is_sorted(table.planes) && std::ranges::is_sorted(table.gammas), "its angles rise");
    require(std::ranges::all_of(table.candela, [](double value) { return value >= 0 && value <= 1e12; }),
            "its intensities are in range");
    require(isFinite(vec3(table.flux, table.size)) && std::isfinite(table.watts), "its figures are finite");
}

/// Swaps one number of a text for an awkward one, which changing bytes at random would seldom do.
void swapNumber(QByteArray& text, std::minstd_rand& random)
{
    static constexpr std::array awkward{"0",     "-1",    "1",      "2",      "3",          "4",          "7",
                                        "90",    "180",   "360",    "65536",  "2147483647", "4294967296", "1e9",
                                        "-1e9",  "1e12",  "1e19",   "3e38",   "1e308",      "-1e308",     "1e-9",
                                        "1e-30", "1e-45", "1e-200", "5e-324", "0.5",        "null",       "[]"};
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const auto isPart = [&](char c) { return isDigit(c) || c == '.' || c == '-'; };
    qsizetype from = std::find_if(text.cbegin() + random() % text.size(), text.cend(), isDigit) - text.cbegin();
    const qsizetype to = std::find_if_not(text.cbegin() + from, text.cend(), isPart) - text.cbegin();
    while (from > 0 && isPart(text.at(from - 1)))
        --from;
    text.replace(from, to - from, awkward.at(random() % awkward.size()));
}

} // namespace

QString nowhere(const QString& name)
{
    return "/nonexistent/fuzz/" + name;
}

void require(bool holds, const char* promise)
{
    if (!holds)
        qFatal("broken promise: %s", promise);
}

void requireSound(const Mesh& mesh)
{
    require(std::ranges::all_of(mesh.positions, isFinite), "positions are finite");
    require(std::ranges::all_of(mesh.normals, isFinite), "normals are finite");
    require(mesh.normals.size() == mesh.positions.size(), "each vertex has a normal");
    for (const auto& triangle : mesh.triangles)
        require(std::max({triangle.x, triangle.y, triangle.z}) < mesh.positions.size(), "indices are in range");
}

void requireSound(const Scene& scene)
{
    require(!problemWith(scene), "the scene is valid");
    for (const Object& object : scene.objects)
        if (object.model.model)
            for (const Part& part : object.model.model->parts)
                requireSound(*part.mesh);
    const QString path = nowhere("saved.lamp");
    try {
        const QByteArray saved = serializeProject(scene, path);
        require(serializeProject(parseProject(saved, path).scene, path) == saved, "saving again gives the same bytes");
    } catch (const Error& error) {
        qFatal("what was saved does not open: %s", error.what());
    }
}

void tryProfile(const QByteArray& bytes, const QString& name)
{
    requireSound(parseProfile(bytes, name));
}

} // namespace lampwright::test

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed)
{
    std::minstd_rand random(seed);
    if (size == 0 || random() % 3 == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    QByteArray text(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    lampwright::test::swapNumber(text, random);
    text.truncate(static_cast<qsizetype>(capacity));
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    try {
        lampwright::test::tryInput({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
    } catch (const lampwright::Error& error) {
        lampwright::test::require(!error.message().isEmpty(), "a refusal gives its cause");
    }
    return 0;
}
