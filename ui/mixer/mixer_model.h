#pragma once

#include "ui/widgets/binding.h"

#include <QAbstractListModel>
#include <QSet>

namespace lampwright {

/// One row of the mixer.
struct Channel {
    enum class Kind { Master, Group, Light };

    Kind kind = Kind::Light;
    QString name;
    std::vector<size_t> lights; ///< Places in the scene's list.
    bool isInGroup = false;
};

/// What a channel shows now.
struct ChannelState {
    double level = 0;          ///< The highest of its dimmers.
    std::optional<dvec3> tint; ///< Colour and temperature together; nothing where its lights differ.
    size_t muted = 0;
    size_t soloed = 0;
    size_t selected = 0;
};

/// The master, then the lights by group. Levels and mutes are the lights' own dimmers and switches; solo lives here
/// alone, and never reaches the project.
class MixerModel : public QAbstractListModel {
    Q_OBJECT

public:
    MixerModel(Document& document, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Takes a typed level, in percent.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    const Channel& channel(int row) const { return m_channels[row]; }
    ChannelState stateOf(int row) const;
    std::vector<Id> idsOf(int row) const;

    bool isFolded(int row) const { return m_folded.contains(channel(row).name); }
    void toggleFolded(int row);

    /// Makes edits that take the channel's highest dimmer to a level, and keep the others in proportion to it.
    using Fader = std::function<Document::Edit(double level)>;
    Fader faderOf(int row);
    QString faderText(int row) const;
    void setLevel(int row, double level);
    void toggleMute(int row);
    Binding colorOf(int row) const;

    /// Solos that channel alone or, where it `adds`, beside the others. The master's ends every solo.
    void toggleSolo(int row, bool adds);
    /// Solos these lights, or ends the solo if they are the soloed ones.
    void toggleSolo(const std::vector<Id>& lights);
    size_t soloCount() const { return m_soloed.size(); }
    /// Switches off all but the soloed lights. One that is soloed alone shows even if it is muted.
    void applySolo(std::vector<Light>& lights) const;

signals:
    void soloChanged();

private:
    void follow();
    void rebuild();
    void repaintRows();
    void setSolo(QSet<Id> lights);

    Document& m_document;
    std::vector<Channel> m_channels;
    std::vector<std::tuple<Id, QString, QString>> m_listing; ///< The ids, names and groups that the channels are for.
    QSet<QString> m_folded;
    QSet<Id> m_soloed;

    /// For each channel that has been moved, its lights' last proportions, so that they come back from zero.
    std::map<std::pair<Channel::Kind, QString>, QHash<Id, double>> m_balances;
    /// The lights that were off already when their group or the master was muted, and so stay off after it.
    std::map<std::pair<Channel::Kind, QString>, QSet<Id>> m_offBefore;
};

} // namespace lampwright
