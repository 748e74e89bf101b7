#include "ui/outliner/outliner_model.h"

#include "render/scene/file_properties.h"
#include "render/scene/item_kinds.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/theme.h"

#include <QTextDocument>

namespace lampwright {
namespace {

bool hasSameShape(const OutlinerNode& a, const OutlinerNode& b)
{
    return a.row.id == b.row.id && (a.row.id || a.row.name == b.row.name) &&
           std::ranges::equal(a.children, b.children, hasSameShape);
}

void linkToParents(OutlinerNode& node)
{
    for (OutlinerNode& child : node.children) {
        child.parent = &node;
        linkToParents(child);
    }
}

OutlinerRow outlinerRow(const Light& light)
{
    return {light.id, light.name, kindName(light), light.group, missingFileOf(light), light.enabled, typeName(light)};
}

OutlinerRow outlinerRow(const Object& object)
{
    return {.id = object.id,
            .name = object.name,
            .kind = object.model.isSet() ? QStringLiteral("model") : QStringLiteral("shape"),
            .missingFile = missingFileOf(object),
            .enabled = object.enabled};
}

OutlinerRow outlinerRow(const Underlay& underlay)
{
    return {.id = underlay.id,
            .name = underlay.name,
            .kind = QStringLiteral("floor-plan"),
            .missingFile = missingFileOf(underlay),
            .enabled = underlay.enabled};
}

OutlinerRow outlinerRow(const Meter& meter)
{
    return {meter.id, meter.name, QStringLiteral("meter")};
}

OutlinerRow outlinerRow(const NamedCamera& camera)
{
    return {camera.id, camera.name, QStringLiteral("camera")};
}

OutlinerRow outlinerRow(const Room& room)
{
    return {room.id, room.name, QStringLiteral("room")};
}

} // namespace

OutlinerModel::OutlinerModel(Document& document, QObject* parent) : QAbstractItemModel(parent), m_document(document)
{
    connect(&document, &Document::sceneChanged, this, [this] {
        if (!m_document.inGesture())
            update();
    });
    connect(&document, &Document::gestureChanged, this, &OutlinerModel::update);
    update();
}

void OutlinerModel::setFilter(const QString& text)
{
    m_filter = text.trimmed();
    update();
}

std::vector<Id> OutlinerModel::itemsAt(const QModelIndex& index) const
{
    const OutlinerNode& node = nodeAt(index);
    if (!node.row.isLayout)
        return node.row.id ? std::vector{node.row.id} : std::vector<Id>();
    std::vector<Id> lights(node.children.size());
    std::ranges::transform(node.children, lights.begin(), [](const OutlinerNode& light) { return light.row.id; });
    return lights;
}

QItemSelection OutlinerModel::rowsOf(const QSet<Id>& ids,
                                     const std::function<bool(const QModelIndex&)>& standsForLights) const
{
    const auto isListed = [&](const OutlinerNode& node) { return ids.contains(node.row.id); };
    const auto isWanted = [&](const OutlinerNode& node) {
        return node.row.isLayout ? std::ranges::all_of(node.children, isListed) && standsForLights(indexOf(node))
                                 : isListed(node);
    };
    QItemSelection selection;
    for (const QModelIndex& branch : branches()) {
        const OutlinerNode& node = nodeAt(branch);
        if (node.row.isLayout && isWanted(node))
            continue;
        const std::vector<OutlinerNode>& rows = node.children;
        for (auto first = std::ranges::find_if(rows, isWanted); first != rows.end();) {
            const auto end = std::find_if_not(first, rows.end(), isWanted);
            selection.select(indexOf(*first), indexOf(*(end - 1)));
            first = std::find_if(end, rows.end(), isWanted);
        }
    }
    return selection;
}

QModelIndexList OutlinerModel::branches() const
{
    QModelIndexList found{QModelIndex()};
    for (qsizetype next = 0; next < found.size(); ++next)
        for (const OutlinerNode& child : nodeAt(found[next]).children)
            if (!child.children.empty())
                found << indexOf(child);
    return found.sliced(1);
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? indexOf(nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOf(*nodeAt(child).parent) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const
{
    return static_cast<int>(nodeAt(parent).children.size());
}

int OutlinerModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 1;
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const
{
    const OutlinerRow& row = rowAt(index);
    if (!row.id)
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    const Qt::ItemFlags common = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable;
    return row.enabled ? common | Qt::ItemIsUserCheckable : common;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const
{
    const OutlinerRow& row = rowAt(index);
    const bool missing = !row.missingFile.isEmpty();
    switch (role) {
    case Qt::DisplayRole:
        return row.count > 0 ? row.name + QString("  ·  %L1").arg(row.count) : row.name;
    case Qt::EditRole:
        return row.name;
    case Qt::DecorationRole:
        return row.id ? icon(missing ? "warning" : row.kind) : QVariant();
    case Qt::CheckStateRole:
        if (!row.enabled)
            return {};
        return row.isPartlyOn ? Qt::PartiallyChecked : *row.enabled ? Qt::Checked : Qt::Unchecked;
    case Qt::ForegroundRole:
        if (!row.id)
            return theme::mutedText;
        return missing ? theme::warning : row.enabled == false ? theme::disabledText : theme::text;
    case Qt::ToolTipRole:
        return missing ? Qt::convertFromPlainText(row.missingFile + " is missing. Relink it under Properties.")
                       : QVariant();
    default:
        return {};
    }
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole) {
        const std::vector<Id> ids = itemsAt(index);
        const bool isSelected = std::ranges::all_of(ids, [this](Id id) { return m_document.isSelected(id); });
        switchItems(m_document, isSelected ? m_document.selection() : ids, value.toInt() == Qt::Checked);
        return true;
    }
    const Id id = rowAt(index).id;
    const QString name = value.toString().trimmed();
    return role == Qt::EditRole && !name.isEmpty() && m_document.edit("Rename", [&](Scene& scene) {
        visitItems(scene, {id}, [&](Item& item) { item.name = name; });
        if (const Layout* layout = findById(scene.layouts, id); layout && layout->name != name) {
            Layout renamed = *layout;
            renamed.name = name;
            changeLayout(scene, renamed);
        }
    });
}

void OutlinerModel::update()
{
    const Scene& scene = m_document.scene();
    std::vector<OutlinerNode> headings;
    visitSelectableKinds([&](const auto& kind) {
        OutlinerNode& heading = headings.emplace_back();
        heading.row.name = capitalised(kind.plural);
        heading.children.reserve((scene.*kind.list).size());
        for (const auto& item : scene.*kind.list)
            heading.children.push_back({outlinerRow(item)});
    });
    OutlinerNode fresh = m_grouping.grouped(scene, std::move(headings), m_filter);
    if (hasSameShape(m_root, fresh)) {
        takeRows(m_root, fresh);
        return;
    }
    beginResetModel();
    m_root = std::move(fresh);
    linkToParents(m_root);
    endResetModel();
}

void OutlinerModel::takeRows(OutlinerNode& node, OutlinerNode& fresh)
{
    const OutlinerNode* first = nullptr;
    const OutlinerNode* last = nullptr;
    for (size_t i = 0; i < node.children.size(); ++i) {
        OutlinerNode& child = node.children[i];
        takeRows(child, fresh.children[i]);
        if (child.row == fresh.children[i].row)
            continue;
        child.row = std::move(fresh.children[i].row);
        first = first ? first : &child;
        last = &child;
    }
    if (first)
        emit dataChanged(indexOf(*first), indexOf(*last));
}

const OutlinerNode& OutlinerModel::nodeAt(const QModelIndex& index) const
{
    return index.isValid() ? *static_cast<const OutlinerNode*>(index.constInternalPointer()) : m_root;
}

QModelIndex OutlinerModel::indexOf(const OutlinerNode& node) const
{
    return node.parent ? createIndex(static_cast<int>(&node - node.parent->children.data()), 0, &node) : QModelIndex();
}

} // namespace lampwright
