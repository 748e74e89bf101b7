#include "ui/mixer/mixer_model.h"

#include "render/scene/error.h"
#include "render/scene/rounding.h"
#include "ui/item_edits.h"
#include "ui/widgets/number_text.h"

namespace lampwright {

MixerModel::MixerModel(Document& document, QObject* parent) : QAbstractListModel(parent), m_document(document)
{
    connect(&document, &Document::sceneChanged, this, &MixerModel::follow);
    connect(&document, &Document::selectionChanged, this, &MixerModel::repaintRows);
    connect(&document, &Document::sceneReset, this, [this] {
        m_folded.clear();
        m_balances.clear();
        m_offBefore.clear();
        setSolo({});
        rebuild();
    });
    rebuild();
}

int MixerModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_channels.size());
}

QVariant MixerModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::DisplayRole)
        return channel(index.row()).name;
    if (role == Qt::EditRole)
        return numberText(100 * stateOf(index.row()).level);
    if (role == Qt::AccessibleDescriptionRole) {
        const ChannelState state = stateOf(index.row());
        return numberText(100 * state.level) + '%' + (state.muted ? ", muted" : "") + (state.soloed ? ", solo" : "");
    }
    return {};
}

Qt::ItemFlags MixerModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsEditable | Qt::ItemNeverHasChildren : Qt::NoItemFlags;
}

bool MixerModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    // What is shown is rounded, so taking it back unchanged would lose digits.
    if (role != Qt::EditRole || value == data(index, role))
        return false;
    try {
        setLevel(index.row(), parseNumber(value.toString().remove('%'), {}) / 100);
    } catch (const Error& error) {
        emit m_document.editRefused(error.message());
    }
    return true;
}

ChannelState MixerModel::stateOf(int row) const
{
    ChannelState state;
    const Light* first = nullptr;
    bool isOneColor = true;
    for (const size_t place : channel(row).lights) {
        const Light& light = m_document.scene().lights[place];
        first = first ? first : &light;
        isOneColor = isOneColor && light.color == first->color && light.temperature == first->temperature;
        state.level = std::max(state.level, light.dimmer);
        state.muted += light.enabled ? 0 : 1;
        state.soloed += m_soloed.contains(light.id) ? 1 : 0;
        state.selected += m_document.isSelected(light.id) ? 1 : 0;
    }
    if (first && isOneColor)
        state.tint = tintOf(*first);
    return state;
}

std::vector<Id> MixerModel::idsOf(int row) const
{
    std::vector<Id> ids;
    for (const size_t place : channel(row).lights)
        ids.push_back(m_document.scene().lights[place].id);
    return ids;
}

void MixerModel::toggleFolded(int row)
{
    if (!m_folded.remove(channel(row).name))
        m_folded << channel(row).name;
    rebuild();
}

MixerModel::Fader MixerModel::faderOf(int row)
{
    const Channel& moved = channel(row);
    QHash<Id, double>& balance = m_balances[{moved.kind, moved.name}];
    if (const double top = stateOf(row).level; top > 0)
        for (const size_t place : moved.lights)
            balance[m_document.scene().lights[place].id] = m_document.scene().lights[place].dimmer / top;
    return [balance, places = moved.lights](double level) {
        return [=](Scene& scene) {
            for (const size_t place : places)
                scene.lights[place].dimmer = roundedToDigits(level * balance.value(scene.lights[place].id, 1), 12);
        };
    };
}

QString MixerModel::faderText(int row) const
{
    return "Dim " + (channel(row).kind == Channel::Kind::Master ? "All Lights" : channel(row).name);
}

void MixerModel::setLevel(int row, double level)
{
    m_document.edit(faderText(row), faderOf(row)(level));
}

void MixerModel::toggleMute(int row)
{
    std::vector<Id> ids = idsOf(row);
    const bool isMuted = stateOf(row).muted == ids.size();
    QSet<Id>& offBefore = m_offBefore[{channel(row).kind, channel(row).name}];
    if (!isMuted) {
        offBefore.clear();
        for (const size_t place : channel(row).lights)
            if (const Light& light = m_document.scene().lights[place]; !light.enabled)
                offBefore << light.id;
    } else if (!std::ranges::all_of(ids, [&](Id id) { return offBefore.contains(id); })) {
        std::erase_if(ids, [&](Id id) { return offBefore.contains(id); });
    }
    switchItems(m_document, ids, isMuted);
}

Binding MixerModel::colorOf(int row) const
{
    const std::vector<size_t>& places = channel(row).lights;
    return {.info = *findProperty(Light(), "color"),
            .count = places.size(),
            .get = [places](const Scene& scene, size_t subject) { return scene.lights[places[subject]].color; },
            .set = [places](Scene& scene, size_t subject,
                            const Value& color) { scene.lights[places[subject]].color = std::get<dvec3>(color); }};
}

void MixerModel::toggleSolo(int row, bool adds)
{
    const std::vector<Id> ids = idsOf(row);
    const QSet<Id> own(ids.begin(), ids.end());
    if (channel(row).kind == Channel::Kind::Master)
        setSolo({});
    else if (adds)
        setSolo(m_soloed.contains(own) ? m_soloed - own : m_soloed + own);
    else
        toggleSolo(ids);
}

void MixerModel::toggleSolo(const std::vector<Id>& lights)
{
    const QSet<Id> wanted(lights.begin(), lights.end());
    setSolo(wanted == m_soloed ? QSet<Id>() : wanted);
}

void MixerModel::applySolo(std::vector<Light>& lights) const
{
    if (m_soloed.isEmpty())
        return;
    for (Light& light : lights)
        light.enabled = m_soloed.contains(light.id) && (light.enabled || m_soloed.size() == 1);
}

void MixerModel::setSolo(QSet<Id> lights)
{
    if (lights == m_soloed)
        return;
    m_soloed = std::move(lights);
    repaintRows();
    emit soloChanged();
}

void MixerModel::follow()
{
    const auto isListed = [](const Light& light, const auto& entry) {
        return std::tie(light.id, light.name, light.group) == entry;
    };
    if (std::ranges::equal(m_document.scene().lights, m_listing, isListed))
        repaintRows();
    else
        rebuild();
}

void MixerModel::rebuild()
{
    beginResetModel();
    const std::vector<Light>& lights = m_document.scene().lights;
    m_listing.clear();
    Channel master{Channel::Kind::Master, "Master"};
    QHash<QString, std::vector<size_t>> groups;
    QSet<Id> stillSoloed;
    for (const Light& light : lights) {
        groups[light.group].push_back(m_listing.size());
        master.lights.push_back(m_listing.size());
        m_listing.emplace_back(light.id, light.name, light.group);
        if (m_soloed.contains(light.id))
            stillSoloed << light.id;
    }
    m_channels.assign(lights.empty() ? 0 : 1, master);
    for (size_t place = 0; place < lights.size(); ++place) {
        const QString& group = lights[place].group;
        if (group.isEmpty()) {
            m_channels.push_back({Channel::Kind::Light, lights[place].name, {place}});
        } else if (const std::vector<size_t>& members = groups[group]; members.front() == place) {
            m_channels.push_back({Channel::Kind::Group, group, members});
            for (const size_t member : members)
                if (!m_folded.contains(group))
                    m_channels.push_back({Channel::Kind::Light, lights[member].name, {member}, true});
        }
    }
    endResetModel();
    setSolo(std::move(stillSoloed));
}

void MixerModel::repaintRows()
{
    // Naming no role that an open editor shows leaves what is being typed alone.
    if (!m_channels.empty())
        emit dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
}

} // namespace lampwright
