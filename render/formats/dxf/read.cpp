#include "render/formats/dxf/read.h"

#include "render/formats/dxf/shapes.h"
#include "render/formats/dxf/words.h"
#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QStringConverter>

#include <map>

namespace lampwright::dxf {
namespace {

/// Programs park things out there, and write 1e20 for "nowhere".
constexpr double farthest = 1e15;

struct Layer {
    LineRole role = LineRole::Unknown;
    bool namesRooms = false;
    bool isInherited = false; ///< Layer 0, which in a block stands for the layer that the block is put on.
    bool isOff = false;
    bool isFrozen = false;
    bool hasBrokenLines = false;
};

struct Block;

struct Entity {
    const Layer* layer;
    std::optional<bool> isBroken; ///< Absent where its layer says.
    bool isPattern = false;
    Shape shape;
    std::optional<Drawing::Label> label;
    const Block* block = nullptr; ///< Drawn at each of `placements`.
    std::vector<Placement> placements;
};

struct Block {
    LineRole role = LineRole::Unknown;
    dvec2 base{0};
    std::vector<Entity> entities;
};

/// In metres, by the value of $INSUNITS.
double unitNumbered(int number)
{
    static const std::map<int, double> units{{1, 0.0254}, {2, 0.3048},  {4, 0.001}, {5, 0.01},          {6, 1},
                                             {7, 1000},   {10, 0.9144}, {14, 0.1},  {21, 1200.0 / 3937}};
    return units.contains(number) ? units.at(number) : 0;
}

/// Sorts a file's records into layers and blocks.
class Contents {
public:
    Contents(std::string_view text, const Progress& progress)
    {
        RecordReader reader(text);
        Record record;
        for (size_t count = 0; reader.read(record); ++count) {
            if (count % 1024 == 0)
                progress.report(reader.fractionRead());
            take(record);
        }
        if (!m_section.empty() && !m_hasEntities)
            throw Error("it is cut short: its last section has no end");
    }

    const Block& model() const { return m_model; }
    double unit() const { return m_unit; }

private:
    void take(const Record& record)
    {
        if (m_polyline && record.type == "VERTEX") {
            spend(4);
            m_vertices.push_back(record);
            return;
        }
        if (m_polyline)
            addEntity(*std::exchange(m_polyline, std::nullopt));
        m_vertices.clear();
        if (record.type == "SECTION") {
            m_section = record.text(2);
            m_open = m_section == "ENTITIES" ? &m_model : nullptr;
            if (m_section == "HEADER")
                readHeader(record);
        } else if (record.type == "ENDSEC" || record.type == "ENDBLK") {
            m_hasEntities |= m_open == &m_model;
            m_open = nullptr;
            m_section = record.type == "ENDSEC" ? "" : m_section;
        } else if (m_section == "TABLES" && record.type == "LAYER") {
            Layer& layer = layerNamed(record.text(2));
            layer.isOff = record.integer(62) < 0;
            layer.isFrozen = record.integer(70) & 1;
            layer.hasBrokenLines = isBrokenLine(record.text(6));
        } else if (m_section == "BLOCKS" && record.type == "BLOCK") {
            m_open = &blockNamed(record.text(2));
            m_open->base = record.point(10);
        } else if (m_open && record.type == "POLYLINE") {
            m_polyline = record;
        } else if (m_open) {
            addEntity(record);
        }
    }

    void readHeader(const Record& header)
    {
        for (size_t i = 1; i < header.groups.size(); ++i) {
            if (header.groups[i - 1].value == "$INSUNITS")
                m_unit = unitNumbered(header.groups[i].integer());
            else if (header.groups[i - 1].value == "$DWGCODEPAGE")
                m_codePage = header.groups[i].value.substr(0, 20);
        }
    }

    /// Names are the same in either case.
    static QByteArray keyOf(std::string_view name) { return QByteArrayView(name).toByteArray().toUpper(); }

    Layer& layerNamed(std::string_view name)
    {
        const auto [entry, isNew] = m_layers.try_emplace(keyOf(name));
        if (isNew) {
            checkLimit(std::ssize(m_layers), limits::planNames, "layers");
            const QString text = decoded(name, m_codePage);
            entry->second = {roleNamed(text), namesRooms(text), name.empty() || name == "0"};
        }
        return entry->second;
    }

    Block& blockNamed(std::string_view name)
    {
        const auto [entry, isNew] = m_blocks.try_emplace(keyOf(name));
        if (isNew) {
            checkLimit(std::ssize(m_blocks), limits::planNames, "blocks");
            entry->second.role = roleNamed(decoded(name, m_codePage));
        }
        return entry->second;
    }

    std::vector<Placement> placementsOf(const Record& insert)
    {
        const ivec2 count = clamp(ivec2(insert.integer(70), insert.integer(71)), 1, 32767);
        spend(size_t{4} * count.x * count.y);
        const double angle = glm::radians(insert.number(50));
        const dvec2 x(std::cos(angle), std::sin(angle));
        const dvec2 y = quarterTurned(x);
        const Placement plane = planeOf(insert);
        const Placement first(dvec3(insert.number(41, 1) * x, 0), dvec3(insert.number(42, 1) * y, 0),
                              dvec3(insert.point(10), 1));
        const dvec2 spacing(insert.number(44), insert.number(45));
        std::vector<Placement> placements(size_t{1} * count.x * count.y, first);
        for (int i = 0; i < count.x * count.y; ++i) {
            const dvec2 shift = spacing * dvec2(ivec2(i % count.x, i / count.x));
            placements[i][2] += dvec3(shift.x * x + shift.y * y, 0);
            placements[i] = plane * placements[i];
        }
        return placements;
    }

    void addEntity(const Record& record)
    {
        const bool isOnPaper = m_open == &m_model && record.integer(67) == 1;
        if (isOnPaper || record.integer(60) == 1)
            return;
        Entity entity{.layer = &layerNamed(record.text(8)),
                      .isPattern = record.type == "HATCH" && record.integer(70) == 0,
                      .shape = shapeOf(record, m_vertices),
                      .label = labelOf(record, m_codePage)};
        if (const QByteArray lineType = keyOf(record.text(6)); !lineType.isEmpty() && lineType != "BYLAYER")
            entity.isBroken = isBrokenLine(record.text(6));
        if (record.type == "INSERT") {
            entity.block = &blockNamed(record.text(2));
            entity.placements = placementsOf(record);
        }
        spend(entity.shape.pointCount() + (entity.label ? 8 : 0));
        if (entity.block || entity.label || !entity.shape.paths.empty())
            m_open->entities.push_back(std::move(entity));
    }

    void spend(size_t points)
    {
        m_points += static_cast<qint64>(points);
        checkLimit(m_points, limits::planPoints, "points or more");
    }

    std::string_view m_section;
    std::string_view m_codePage = "ANSI_1252";
    double m_unit = 0;
    bool m_hasEntities = false;
    std::map<QByteArray, Layer> m_layers;
    std::map<QByteArray, Block> m_blocks;
    Block m_model;
    Block* m_open = nullptr;
    std::optional<Record> m_polyline; ///< While its vertices are being read.
    std::vector<Record> m_vertices;
    qint64 m_points = 0;
};

/// Draws blocks wherever they are put.
class Draughtsman {
public:
    explicit Draughtsman(const Progress& progress) : m_progress(progress) {}

    Drawing draw(const Block& model) &&
    {
        const Placement topToMinusZ(dvec3(1, 0, 0), dvec3(0, -1, 0), dvec3(0, 0, 1));
        drawBlock(model, {topToMinusZ});
        return std::move(m_drawing);
    }

private:
    struct Setting {
        Placement placement;
        const Layer* layer = nullptr; ///< That the block is put on.
        LineRole role = LineRole::Unknown;
        int depth = 0;
    };

    static bool isNear(const dvec2& point) { return all(lessThan(abs(point), dvec2(farthest))); }

    static LineRole roleOf(const Entity& entity, const Layer& layer, const Setting& setting)
    {
        using enum LineRole;
        // A door's block is a door, though it is put on the walls' layer.
        const bool isInherited = entity.layer->isInherited || layer.role == Unknown;
        LineRole role = isInherited && setting.role != Unknown ? setting.role : layer.role;
        if (entity.block && entity.block->role != Unknown && entity.block->role != Room && role != Other)
            role = entity.block->role;
        const bool isOverhead = entity.isBroken.value_or(layer.hasBrokenLines) && role != Room;
        return isOverhead || (entity.isPattern && role != Wall && role != Room) ? Other : role;
    }

    void drawBlock(const Block& block, const Setting& setting)
    {
        checkLimit(setting.depth, limits::nesting, "blocks within each other");
        for (const Entity& entity : block.entities) {
            m_points += static_cast<qint64>(entity.shape.pointCount() + entity.placements.size() + 1);
            checkLimit(m_points, limits::planPoints, "points or more, with every copy of its blocks");
            if (++m_drawn % 1024 == 0)
                m_progress.report(static_cast<double>(m_points) / limits::planPoints);
            const Layer& layer = entity.layer->isInherited && setting.layer ? *setting.layer : *entity.layer;
            if (layer.isFrozen)
                continue;
            const LineRole role = roleOf(entity, layer, setting);
            for (const Placement& placement : entity.placements) {
                const Placement fromBase(dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(-entity.block->base, 1));
                drawBlock(*entity.block, {setting.placement * placement * fromBase, &layer, role, setting.depth + 1});
            }
            if (!layer.isOff)
                drawEntity(entity, layer, role, setting.placement);
        }
    }

    void drawEntity(const Entity& entity, const Layer& layer, LineRole role, const Placement& placement)
    {
        const auto at = [&](const dvec2& point) { return placed(placement, point); };
        const double scale = std::sqrt(std::abs(determinant(placement)));
        for (std::vector<dvec2> path : entity.shape.paths) {
            std::ranges::transform(path, path.begin(), at);
            path.erase(std::unique(path.begin(), path.end()), path.end());
            if (path.size() > 1 && std::ranges::all_of(path, isNear))
                m_drawing.strokes.push_back({std::move(path), role, scale * entity.shape.width});
        }
        for (const Drawing::Swing& own : entity.shape.swings)
            if (const Drawing::Swing swing{at(own.centre), {at(own.ends[0]), at(own.ends[1])}, role};
                isNear(swing.centre) && std::ranges::all_of(swing.ends, isNear))
                m_drawing.swings.push_back(swing);
        if (entity.label && isNear(at(entity.label->position)) && std::isfinite(scale * entity.label->height))
            m_drawing.labels.push_back(
                {entity.label->text, at(entity.label->position), scale * entity.label->height, layer.namesRooms});
    }

    const Progress& m_progress;
    Drawing m_drawing;
    qint64 m_points = 0;
    qint64 m_drawn = 0;
};

void sortStrokes(Drawing& drawing)
{
    for (Drawing::Stroke& stroke : drawing.strokes) {
        Box box;
        for (const dvec2& point : stroke.points)
            box.include(dvec3(point, 0));
        stroke.centre = box.centre();
        stroke.radius = box.radius();
    }
    std::ranges::stable_sort(drawing.strokes, std::greater(), &Drawing::Stroke::radius);
}

/// Strays are the strokes that lie several times as far out as most.
void findExtent(Drawing& drawing)
{
    std::vector<double> values(drawing.strokes.size());
    const auto ranked = [&](double rank, const auto& valueOf) {
        std::ranges::transform(drawing.strokes, values.begin(), valueOf);
        const auto place = values.begin() + static_cast<qsizetype>(rank * static_cast<double>(values.size() - 1));
        std::ranges::nth_element(values, place);
        return *place;
    };
    const dvec2 middle(ranked(0.5, [](const Drawing::Stroke& stroke) { return stroke.centre.x; }),
                       ranked(0.5, [](const Drawing::Stroke& stroke) { return stroke.centre.y; }));
    const auto reachOf = [&](const Drawing::Stroke& stroke) { return distance(stroke.centre, middle) + stroke.radius; };
    const double reach = 20 * ranked(0.9, reachOf);
    Box box;
    for (const Drawing::Stroke& stroke : drawing.strokes)
        if (reachOf(stroke) <= reach)
            for (const dvec2& point : stroke.points)
                box.include(dvec3(point, 0));
    drawing.low = box.min;
    drawing.high = box.max;
}

} // namespace

Drawing read(const QByteArray& bytes, const Progress& progress)
{
    if (bytes.startsWith("AutoCAD Binary DXF"))
        throw Error("it is a binary DXF drawing, which Lampwright does not read; save it as ASCII DXF");
    if (bytes.startsWith("AC1"))
        throw Error("it is a DWG drawing, which Lampwright does not read; save it as ASCII DXF");
    const QByteArray text = QStringConverter::encodingForData(bytes) ? asUtf8(bytes) : bytes;
    const Contents contents({text.constData(), static_cast<size_t>(text.size())}, progress.stage(0, 0.8));
    Drawing drawing = Draughtsman(progress.stage(0.8, 1)).draw(contents.model());
    if (drawing.strokes.empty())
        throw Error("it shows no lines in its model space. Meshes, solids and layers that are off are not read");
    drawing.statedUnit = contents.unit();
    sortStrokes(drawing);
    findExtent(drawing);
    return drawing;
}

} // namespace lampwright::dxf
