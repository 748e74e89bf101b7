#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

/// A tool that moves the selected light to get the result that the user points at.
struct Intent {
    QString name; ///< The action's and the undo step's text.
    QString icon;
    QString shortcut;
    QString hint;
    /// Starts a drag. At least one light is selected.
    std::function<DragRule(const ToolContext&, const Pointer& press)> grab;
    bool takesSuns = true;
    Qt::CursorShape cursor = Qt::CrossCursor;
};

const std::vector<Intent>& intents();

class IntentTool : public Tool {
public:
    explicit IntentTool(const Intent& intent) : m_intent(intent) {}

    QString hint(const ToolContext& context, const Pointer& pointer) const override;
    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override;
    QString advice() const override;
    Qt::CursorShape cursor() const override { return m_intent.cursor; }

private:
    const Intent& m_intent;
};

} // namespace lampwright
