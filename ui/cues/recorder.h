#pragma once

#include "render/scene/recording.h"
#include "ui/document.h"

#include <unordered_map>

namespace lampwright {

/// Makes cues. Edits always go straight into the base scene or the cue on show, so none can be lost; the recorder
/// remembers how that look was when the user came to it, and so can move the edits into a cue of their own.
class Recorder : public QObject {
public:
    Recorder(Document& document, QObject* parent);

    /// Counts changes from now on, or not at all.
    void setWatching(bool watches);
    /// What has been done to the lights since this look came on show.
    std::map<Id, LightValues> changes() const;

    /// Moves changes() into a new cue and shows it. A cue that was empty keeps them. Without an exposure of its own the
    /// scene is given `exposure`, since metering would undo every fade.
    void record(std::optional<double> exposure);
    /// Adds a cue without changes, for the next edits to go into.
    void addEmptyCue(std::optional<double> exposure);

private:
    void follow();
    void mark();
    std::vector<Light> look() const;
    Cue nextCue() const;
    void addCue(const QString& text, const std::map<Id, LightValues>& moved, std::optional<double> exposure);

    Document& m_document;
    bool m_watches = false;
    Id m_cue = 0;
    std::unordered_map<Id, Light> m_lights;
    QMap<Id, CueChange> m_cueChanges;
    std::vector<Layout> m_layouts;
};

} // namespace lampwright
