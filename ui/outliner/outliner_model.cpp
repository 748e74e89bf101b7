#include "ui/outliner/outliner_model.h"

#include "render/scene/file_properties.h"
#include "render/scene/item_kinds.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/theme.h"

#include <QTextDocument>

namespace lampwright {
namespace {

using OutlinerRow = OutlinerModel::Row;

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

Id OutlinerModel::idAt(const QModelIndex& index) const
{
    const Row* row = rowAt(index);
    return row ? row->id : 0;
}

QItemSelection OutlinerModel::rowsOf(const std::vector<Id>& ids) const
{
    const QSet<Id> wanted(ids.begin(), ids.end());
    const auto isWanted = [&](const Row& row) { return wanted.contains(row.id); };
    QItemSelection selection;
    for (int group = 0; group < rowCount(); ++group) {
        const std::vector<Row>& rows = m_groups[group];
        const auto indexOf = [&](auto row) { return index(row - rows.begin(), 0, index(group, 0)); };
        for (auto first = std::ranges::find_if(rows, isWanted); first != rows.end();) {
            const auto end = std::find_if_not(first, rows.end(), isWanted);
            selection.select(indexOf(first), indexOf(end - 1));
            first = std::find_if(end, rows.end(), isWanted);
        }
    }
    return selection;
}

// An item's internal id is its group's row plus one; a group's is 0.
QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const
{
    return child.internalId() ? index(static_cast<int>(child.internalId()) - 1, 0) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const
{
    if (parent.internalId())
        return 0;
    return static_cast<int>(parent.isValid() ? m_groups[parent.row()].size() : m_groups.size());
}

int OutlinerModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 1;
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const
{
    const Row* row = rowAt(index);
    if (!row)
        return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    const Qt::ItemFlags common = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable;
    return row->enabled ? common | Qt::ItemIsUserCheckable : common;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const
{
    const Row* row = rowAt(index);
    if (!row)
        return index.isValid() ? groupData(index.row(), role) : QVariant();
    const bool missing = !row->missingFile.isEmpty();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return row->name;
    case Qt::DecorationRole:
        return icon(missing ? "warning" : row->kind);
    case Qt::CheckStateRole:
        return row->enabled ? QVariant(*row->enabled ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::ForegroundRole:
        return missing ? theme::warning : row->enabled == false ? theme::disabledText : theme::text;
    case Qt::ToolTipRole:
        return missing ? Qt::convertFromPlainText(row->missingFile + " is missing. Relink it under Properties.")
                       : QVariant();
    default:
        return {};
    }
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const Id id = idAt(index);
    if (role == Qt::CheckStateRole) {
        switchItems(m_document, m_document.isSelected(id) ? m_document.selection() : std::vector{id},
                    value.toInt() == Qt::Checked);
        return true;
    }
    const QString name = value.toString().trimmed();
    return role == Qt::EditRole && !name.isEmpty() && m_document.edit("Rename", [&](Scene& scene) {
        visitItems(scene, {id}, [&](Item& item) { item.name = name; });
    });
}

void OutlinerModel::update()
{
    const auto passes = [this](const QString& text) { return text.contains(m_filter, Qt::CaseInsensitive); };
    std::vector<std::vector<Row>> groups;
    visitSelectable(
        [&](const auto& items) {
            std::vector<Row>& rows = groups.emplace_back();
            for (const auto& item : items)
                if (Row row = outlinerRow(item);
                    passes(row.name) || passes(row.kind) || passes(row.type) || passes(row.group))
                    rows.push_back(std::move(row));
        },
        m_document.scene());

    const auto sameItems = [](const auto& a, const auto& b) {
        return std::ranges::equal(a, b, {}, &Row::id, &Row::id);
    };
    if (!std::ranges::equal(groups, m_groups, sameItems)) {
        beginResetModel();
        m_groups = std::move(groups);
        endResetModel();
        return;
    }
    m_groups.swap(groups);
    for (int group = 0; group < rowCount(); ++group) {
        const std::vector<Row>& rows = m_groups[group];
        const auto first = std::ranges::mismatch(rows, groups[group]).in1;
        const auto end = std::mismatch(rows.rbegin(), rows.rend(), groups[group].rbegin()).first.base();
        if (first != rows.end())
            emit dataChanged(index(first - rows.begin(), 0, index(group, 0)),
                             index(end - 1 - rows.begin(), 0, index(group, 0)));
    }
}

const OutlinerModel::Row* OutlinerModel::rowAt(const QModelIndex& index) const
{
    return index.internalId() ? &m_groups[index.internalId() - 1][index.row()] : nullptr;
}

QVariant OutlinerModel::groupData(int group, int role) const
{
    QStringList titles;
    visitSelectableKinds([&](const auto& kind) { titles << capitalised(kind.plural); });
    if (role == Qt::DisplayRole)
        return QString("%1  ·  %L2").arg(titles[group]).arg(m_groups[group].size());
    return role == Qt::ForegroundRole ? QVariant(theme::mutedText) : QVariant();
}

} // namespace lampwright
