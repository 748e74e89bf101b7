#pragma once

#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

class QKeyEvent;

namespace lampwright {

/// The mouse, as tools see it.
struct Pointer {
    dvec2 pixel{0}; ///< Logical pixels.
    bool shift = false;
    bool control = false;
    bool alt = false;
    bool snaps = false; ///< The Snap switch, inverted while Ctrl is held.
};

/// From a press to its release. It ends in exactly one of click(), finish() and cancel().
class Drag {
public:
    virtual ~Drag() = default;

    /// Called once the pointer has left the place of the press. Returns the value to show beside it.
    virtual QString move(const Pointer& pointer) = 0;
    virtual void finish() {}
    virtual void cancel() {}
    /// The button came up where it went down.
    virtual void click(const Pointer& pointer)
    {
        move(pointer);
        finish();
    }
    virtual void draw(Overlay& /*overlay*/) const {}
};

/// What the left button does. A press that the tool declines selects.
class Tool {
public:
    virtual ~Tool() = default;

    /// What a press here would do; empty where press() would decline. The view is repainted when this changes.
    virtual QString hint(const ToolContext& context, const Pointer& pointer) const = 0;
    virtual std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) = 0;
    /// Whether key() wants it, ahead of every shortcut.
    virtual bool takes(const QKeyEvent& /*event*/) const { return false; }
    virtual void key(const ToolContext& /*context*/, const std::optional<Pointer>& /*pointer*/,
                     const QKeyEvent& /*event*/)
    {
    }
    /// Drops what it has under way from click to click, when another tool or scene takes over.
    virtual void reset() {}
    /// For the status bar while hint() is empty.
    virtual QString advice() const { return {}; }
    /// Shown while hint() is not empty.
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }
    /// `pointer` is absent outside the view. During the tool's own drag it is that of the press.
    virtual void draw(Overlay& /*overlay*/, const ToolContext& /*context*/, const std::optional<Pointer>& /*pointer*/,
                      bool /*dragging*/) const
    {
    }
};

/// Enter, Backspace or Esc, with which a line of clicks is ended, shortened or dropped.
bool isDrawingKey(const QKeyEvent& event);

/// What one position of the pointer makes of the scene as it was at the press.
struct DragStep {
    Document::Edit edit;
    QString readout;
    Path guide; ///< Drawn for as long as this step holds.
};

/// Nothing keeps the last step, as when the pointer leaves the surfaces.
using DragRule = std::function<std::optional<DragStep>(const Pointer&)>;

/// A drag that edits the document: shown live, one undo step in the end, and none if it is cancelled.
class EditDrag : public Drag {
public:
    EditDrag(const ToolContext& context, QString undoText, DragRule rule);

    QString move(const Pointer& pointer) override;
    void finish() override;
    void cancel() override;
    void draw(Overlay& overlay) const override;

protected:
    const ToolContext& context() const { return m_context; }

private:
    ToolContext m_context;
    QString m_undoText;
    DragRule m_rule;
    std::map<Id, LightFocus> m_startTargets;
    std::optional<DragStep> m_step;
};

/// Puts each of `items` in the place of the one with its id.
template <typename T>
void replaceById(std::vector<T>& list, const std::vector<T>& items)
{
    const std::unordered_map<Id, size_t> places = placesOf(items);
    for (T& old : list)
        if (const auto place = places.find(old.id); place != places.end())
            old = items[place->second];
}

/// An edit that swaps in these versions of the scene's lights.
Document::Edit replacing(std::vector<Light> lights);

/// How steeply light that travels this way falls.
QString slopeText(const dvec3& direction);

} // namespace lampwright
