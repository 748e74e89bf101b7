#include "render/formats/import.h"
#include "render/translator/assimp_scene.h"
#include "render/translator/readers.h"
#include "render/translator/words.h"

#include <QtEndian>

// Assimp reads the meshes and materials of a 3DS. It does not know what is hidden or off, and has lights and units
// wrong, so those chunks are read here and blanked in what it gets.

namespace lampwright {
namespace {

enum ChunkId : quint16 {
    FloatColorChunk = 0x0010,
    ByteColorChunk = 0x0011,
    MasterScaleChunk = 0x0100,
    EditorChunk = 0x3D3D,
    ObjectChunk = 0x4000,
    HiddenChunk = 0x4010,
    MeshChunk = 0x4100,
    LightChunk = 0x4600,
    SpotChunk = 0x4610,
    LightOffChunk = 0x4620,
    MultiplierChunk = 0x465B,
    CameraChunk = 0x4700,
    UnknownChunk = 0x7FFF,
};

struct Chunk {
    static constexpr qsizetype headerBytes = 6;

    quint16 id;
    QByteArrayView body;

    double number(qsizetype index) const
    {
        if (body.size() < 4 * index + 4)
            throw Error("one of its chunks is cut short");
        return qFromLittleEndian<float>(body.data() + 4 * index);
    }

    dvec3 vector() const { return {number(0), number(1), number(2)}; }

    /// Those that follow its own `skipped` bytes.
    std::vector<Chunk> children(qsizetype skipped = 0) const
    {
        std::vector<Chunk> chunks;
        for (QByteArrayView rest = body.sliced(std::min(skipped, body.size())); rest.size() >= headerBytes;) {
            const qint64 size = qFromLittleEndian<quint32>(rest.data() + 2);
            if (size < headerBytes || size > rest.size())
                break; // Assimp decides whether that is padding or damage.
            chunks.push_back({qFromLittleEndian<quint16>(rest.data()), rest.sliced(headerBytes, size - headerBytes)});
            rest = rest.sliced(size);
        }
        return chunks;
    }
};

ClassicLight lightOfChunk(const Chunk& chunk, const QString& name)
{
    ClassicLight light{.name = name, .position = chunk.vector()};
    double multiplier = 1;
    for (const Chunk& part : chunk.children(12)) {
        if (part.id == FloatColorChunk) {
            light.color = part.vector();
        } else if (part.id == ByteColorChunk && part.body.size() >= 3) {
            light.color = dvec3(uchar(part.body[0]), uchar(part.body[1]), uchar(part.body[2])) / 255.0;
        } else if (part.id == MultiplierChunk) {
            multiplier = part.number(0);
        } else if (part.id == LightOffChunk) {
            light.isOn = false;
        } else if (part.id == SpotChunk) {
            light.kind = ClassicLight::Kind::Spot;
            light.direction = part.vector() - light.position;
            light.innerAngle = glm::radians(part.number(3));
            light.outerAngle = glm::radians(part.number(4));
        }
    }
    light.color *= multiplier;
    return light;
}

/// Its lens is in millimetres, on a frame that is 36 mm wide.
ClassicCamera cameraOfChunk(const Chunk& chunk, const QString& name)
{
    const dvec3 sight = dvec3(chunk.number(3), chunk.number(4), chunk.number(5)) - chunk.vector();
    const Aim level = aimOf(sight, cross(sight, dvec3(0, 0, 1)));
    const double bank = glm::radians(chunk.number(6));
    return {name, chunk.vector(), sight, std::cos(bank) * level.up + std::sin(bank) * level.across,
            dvec2(18, 13.5) / chunk.number(7)};
}

/// The master scale is the inches in a unit. But 1 is also what programs write that have no units.
double metresOfMasterScale(double inches)
{
    for (const ModelUnit& unit : modelUnits)
        if (inches != 1 && std::abs(inches * 0.0254 / unit.metres - 1) < 0.01)
            return unit.metres;
    return inches > 0 ? 1 / inches : 1;
}

} // namespace

Rest3ds read3dsChunks(const QByteArray& bytes, GlbWriter& writer)
{
    QByteArray forAssimp = bytes;
    const auto blank = [&](const Chunk& chunk) {
        qToLittleEndian<quint16>(UnknownChunk,
                                 forAssimp.data() + (chunk.body.data() - bytes.data()) - Chunk::headerBytes);
    };
    double scale = 1;
    QStringList meshNames;
    bool hasHidden = false;
    std::vector<ClassicLight> lights;
    std::vector<ClassicCamera> cameras;
    for (const Chunk& section : Chunk{0, bytes}.children(Chunk::headerBytes)) {
        for (const Chunk& chunk : section.id == EditorChunk ? section.children() : std::vector<Chunk>()) {
            if (chunk.id == MasterScaleChunk) {
                scale = metresOfMasterScale(chunk.number(0));
                qToLittleEndian(1.0F, forAssimp.data() + (chunk.body.data() - bytes.data()));
            }
            const qsizetype nameEnd = chunk.id == ObjectChunk ? chunk.body.indexOf('\0') : -1;
            if (nameEnd < 0)
                continue;
            const QString name = nameIn(chunk.body.first(nameEnd));
            const std::vector<Chunk> parts = chunk.children(nameEnd + 1);
            const bool isHidden = std::ranges::count(parts, HiddenChunk, &Chunk::id) > 0;
            for (const Chunk& part : parts) {
                if (part.id == LightChunk)
                    lights.push_back(lightOfChunk(part, name));
                if (part.id == CameraChunk)
                    cameras.push_back(cameraOfChunk(part, name));
                if (part.id == MeshChunk && isHidden)
                    writer.noteHidden(name);
                if (part.id == LightChunk || (part.id == MeshChunk && isHidden))
                    blank(part);
                else if (part.id == MeshChunk)
                    meshNames << name;
                hasHidden = hasHidden || isHidden;
            }
        }
    }
    for (const ClassicLight& light : lights)
        writer.addLight(light, dmat4(dmat3(scale)) * fromZUp);
    for (const ClassicCamera& camera : cameras)
        writer.addCamera(camera, dmat4(dmat3(scale)) * fromZUp);
    return {forAssimp, scale, meshNames, !meshNames.isEmpty() || (lights.empty() && !hasHidden)};
}

void read3ds(const QByteArray& bytes, GlbWriter& writer)
{
    if (const Rest3ds rest = read3dsChunks(bytes, writer); rest.isNeeded)
        readWithAssimp("3ds", rest.bytes, {.scale = rest.scale, .placesLooseMeshes = true, .meshNames = rest.meshNames},
                       writer);
}

} // namespace lampwright
