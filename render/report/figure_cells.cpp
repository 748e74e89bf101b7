#include "render/report/figure_cells.h"

#include "render/report/numbers.h"

namespace lampwright {

QString printed(const Figure& figure)
{
    const auto [value, decimals] = figure.rounded();
    return fixedFigure(value, decimals);
}

QString printedTarget(const Figure& figure)
{
    const char* bound = figure.kind->goal == FigureKind::Goal::AtLeast ? "≥ " : "≤ ";
    return figure.target ? bound + figure.targetText(QLocale::c()) : QString();
}

Table::Cell verdictCell(Verdict verdict)
{
    switch (verdict) {
    case Verdict::NoTarget:
        return {"No target", ink::muted};
    case Verdict::Unsettled:
        return {"Not settled", ink::accent};
    case Verdict::Incomplete:
        return {"Incomplete", ink::accent};
    case Verdict::Pass:
        return {"Pass", ink::pass};
    case Verdict::Fail:
        return {"Fail", ink::fail};
    }
    return QString();
}

const Figure* findFigure(const std::vector<Figure>& all, const FigureKind& kind)
{
    const auto found = std::ranges::find(all, &kind, &Figure::kind);
    return found == all.end() ? nullptr : &*found;
}

} // namespace lampwright
