#pragma once

#include "ui/properties/companion.h"

namespace lampwright {

/// Sets a property along a painted strip, in whole steps from 0. A drag shows live and is one undo step; Escape cancels
/// it. The arrow and page keys step.
class StripSlider : public Companion {
public:
    void refresh() override { update(); }

protected:
    /// The strip as it is for one light.
    struct Scale {
        int last = 1;
        int arrowStep = 1;
        int pageStep = 1;
        double current = 0;
        std::vector<std::pair<double, QString>> labels;
    };

    StripSlider(Document& document, const Binding& binding);

    virtual Scale scaleOf(const Light& light) const = 0;
    virtual Value valueAt(const Light& light, int step) const = 0;
    /// The sun's elevation in degrees, which colours the strip.
    virtual double elevationAt(const Light& light, int step) const = 0;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QRectF strip() const;
    void endDrag(bool keep);

    bool m_isDragging = false;
};

} // namespace lampwright
