#include "ui/explain/explain_panel.h"

#include "render/design/explain/formula_lines.h"
#include "render/scene/subject.h"
#include "ui/explain/falloff_plot.h"
#include "ui/explain/live_explanation.h"
#include "ui/explain/shader_dialog.h"
#include "ui/theme.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QButtonGroup>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QToolButton>

namespace lampwright {
namespace {

/// Painted, since labels would lay the dock out again for every frame of a drag.
class FormulaView : public QWidget {
public:
    explicit FormulaView(const char* name) { setObjectName(name); }

    void setLines(std::vector<FormulaLine> lines)
    {
        m_lines = std::move(lines);
        QStringList spoken;
        for (const FormulaLine& line : m_lines)
            spoken << line.name + ": " + (line.working.isEmpty() ? "" : line.working + " = ") + line.result;
        setAccessibleDescription(spoken.join('\n'));
        setFixedHeight(lineHeight * static_cast<int>(m_lines.size()));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const QFontMetrics metrics = fontMetrics();
        QRect row(10, 0, width() - 20, lineHeight);
        for (const FormulaLine& line : m_lines) {
            if (line.isTotal)
                painter.fillRect(row.adjusted(-4, 1, 4, 0), theme::control);
            painter.setPen(theme::text);
            painter.drawText(row, Qt::AlignVCenter | Qt::AlignLeft, line.name);
            painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, line.result);
            const QRect between = row.adjusted(std::max(metrics.horizontalAdvance(line.name) + 8, 58), 0,
                                               -metrics.horizontalAdvance(line.result) - 8, 0);
            painter.setPen(theme::mutedText);
            painter.drawText(between, Qt::AlignVCenter | Qt::AlignLeft,
                             metrics.elidedText(line.working, Qt::ElideRight, between.width()));
            row.translate(0, lineHeight);
        }
    }

private:
    static constexpr int lineHeight = 20;
    std::vector<FormulaLine> m_lines;
};

class ExplainPanel : public QWidget {
public:
    ExplainPanel(Workbench& workbench, LiveExplanation& live) : m_workbench(workbench), m_live(live)
    {
        m_lights->setAccessibleName("Each light's share");
        m_lights->setSelectionMode(QAbstractItemView::SingleSelection);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 4, 0, 8);
        column->setSpacing(6);
        for (QWidget* part :
             std::initializer_list<QWidget*>{makeClassicRow(), m_place, m_sum, m_lights, m_name, m_formula, m_plot})
            column->addWidget(part);
        column->addWidget(m_shader, 0, Qt::AlignHCenter);
        m_shader->setObjectName("explain.shader");
        m_shader->setToolTip("Shows the GLSL that draws this light, and times it.");
        connect(m_shader, &QPushButton::clicked, this, [this] {
            if (const LightAccount* account = m_live.chosen())
                showShaderOf(m_workbench, Light(account->light));
        });
        column->addStretch();
        connect(&live, &LiveExplanation::changed, this, &ExplainPanel::refresh);
        connect(m_lights->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this](const QModelIndex& index) {
                    if (const Explanation* explanation = m_live.explanation();
                        explanation && index.isValid() && !m_isRefreshing)
                        m_live.choose(explanation->lights[index.row()].light.id);
                });
        refresh();
    }

private:
    QWidget* makeClassicRow()
    {
        auto* row = new QHBoxLayout(m_classic);
        row->setContentsMargins(6, 0, 6, 0);
        row->setSpacing(0);
        for (int term = 0; const char* name : {"All", "Ambient", "Diffuse", "Specular"}) {
            auto* button = new QToolButton;
            button->setObjectName(QString("explain.") + name);
            button->setText(name);
            button->setToolTip(term == 0 ? "Shows the whole picture." : "Shows this term alone.");
            button->setProperty("role", "switch");
            button->setCheckable(true);
            row->addWidget(button);
            m_terms->addButton(button, term++);
        }
        connect(m_terms, &QButtonGroup::idClicked, this,
                [this](int term) { m_live.showTerm(static_cast<Term>(term)); });
        row->addStretch();
        return m_classic;
    }

    void refresh()
    {
        const QScopedValueRollback refreshing(m_isRefreshing, true);
        const Explanation* at = m_live.explanation();
        const LightAccount* chosen = m_live.chosen();
        m_classic->setVisible(at && at->shading == Shading::Classic);
        m_terms->button(static_cast<int>(m_live.term()))->setChecked(true);
        m_shader->setVisible(chosen && !chosen->emitter.sky() && at->shading == Shading::Classic);
        m_place->setText(placeText(at));
        m_sum->setLines(at ? sumOf(*at) : std::vector<FormulaLine>());
        m_name->setText(chosen ? chosen->light.name : QString());
        m_formula->setLines(chosen ? formulaOf(*at, *chosen) : std::vector<FormulaLine>());
        m_plot->setCurves(chosen ? falloffsOf(*at, *chosen) : std::vector<FalloffCurve>());

        double whole = 0;
        for (size_t i = 0; at && i < at->lights.size(); ++i)
            whole += at->shareOf(at->lights[i]);
        m_lights->setRows(at ? at->lights.size() : 0, [at, whole](size_t row) {
            const LightAccount& account = at->lights[row];
            const double share = at->shareOf(account);
            const bool isSkysSun = account.light.id == sunIdOf(account.light.id);
            return FigureTable::Row{
                .cells = {account.light.name + (isSkysSun ? "'s sun" : ""),
                          formulaNumber(share) + (at->shading == Shading::Classic ? " cd/m²" : " lx"),
                          whole > 0 ? QString::number(qRound(100 * share / whole)) : QString()},
                .muted = share == 0};
        });
        m_lights->fitRows(5);
        m_lights->setVisible(chosen != nullptr);
        if (chosen)
            m_lights->setCurrentIndex(m_lights->model()->index(static_cast<int>(chosen - at->lights.data()), 0));
    }

    QString placeText(const Explanation* at) const
    {
        if (!at)
            return "Click a surface to see why it is as bright as it is.";
        const QString object = lampwright::objectName(m_workbench.document().scene(), at->object);
        const bool isVeiled = at->isVeiled && at->shading == Shading::Classic;
        return (object.isEmpty() ? "On a room's surface" : "On " + object) +
               (isVeiled ? ", without the glass or haze before it" : "");
    }

    Workbench& m_workbench;
    LiveExplanation& m_live;
    bool m_isRefreshing = false;
    QWidget* m_classic = new QWidget;
    QButtonGroup* m_terms = new QButtonGroup(this);
    QPushButton* m_shader = new QPushButton("Show Its Shader…");
    QLabel* m_place = wrappedNote("explain.place", "heading");
    FormulaView* m_sum = new FormulaView("explain.sum");
    FigureTable* m_lights = new FigureTable("explain.lights", {{"Light"}, {"Share", 92}, {"%", 38}});
    QLabel* m_name = wrappedNote("explain.light", "heading");
    FormulaView* m_formula = new FormulaView("explain.formula");
    FalloffPlot* m_plot = new FalloffPlot;
};

} // namespace

QWidget* makeExplainPanel(Workbench& workbench, LiveExplanation& live)
{
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName("The explanation");
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(new ExplainPanel(workbench, live));
    return scroller;
}

} // namespace lampwright
