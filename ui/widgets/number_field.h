#pragma once

#include "ui/widgets/binding.h"
#include "ui/widgets/line_field.h"

namespace lampwright {

/// Edits a number, or one component of a pair or vector, and leaves the others as they are. Click to type; drag
/// sideways to scrub (finely with Shift); step with the Up and Down keys.
class NumberField : public LineField {
public:
    /// `binding` must outlive the field. A valid `mark` is drawn at the left edge, to tell X from Y and Z.
    NumberField(Document& document, const Binding& binding, int component, const QColor& mark);

protected:
    Content content() const override;
    void applyText(const QString& typed) override;

    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Drag {
        enum class State { Pressed, Scrubbing, Ended };
        State state = State::Pressed;
        double lastX = 0;
        double pixels = 0;
        std::vector<Value> starts;
        Camera camera; ///< At the start, since it sets the pace and may be what is scrubbed.
    };

    /// Moves each subject from its own value in `starts`.
    Binding::Change movedBy(double pixels, const std::vector<Value>& starts) const;
    void beginScrub();
    void endScrub(bool keep);

    Document& m_document;
    const Binding& m_binding;
    int m_component;
    QColor m_mark;
    std::optional<Drag> m_drag;
};

} // namespace lampwright
