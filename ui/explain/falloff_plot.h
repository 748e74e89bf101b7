#pragma once

#include "render/design/explain/explanation.h"

#include <QWidget>

namespace lampwright {

/// Curves one below the other, each with the point marked on it.
class FalloffPlot : public QWidget {
public:
    void setCurves(std::vector<FalloffCurve> curves);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<FalloffCurve> m_curves;
};

} // namespace lampwright
