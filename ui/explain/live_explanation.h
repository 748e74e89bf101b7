#pragma once

#include "render/design/explain/explanation.h"
#include "render/raster/frame.h"
#include "ui/window/latest_work.h"

namespace lampwright {

class Workbench;

/// Keeps one point explained through every change of the picture, for as long as that is wanted.
class LiveExplanation : public QObject {
    Q_OBJECT

public:
    explicit LiveExplanation(Workbench& workbench);

    void setWanted(bool isWanted);
    /// The point is where that ray meets a surface. At first it is the middle of the view.
    void lookAlong(const Ray& sight);
    void choose(Id light);
    void showTerm(Term term);

    /// Null while it is not wanted, and where the ray meets nothing.
    const Explanation* explanation() const { return m_explanation.get(); }
    /// The light that was chosen or selected, or else the one that gives most. Null where none shines.
    const LightAccount* chosen() const;
    Term term() const { return m_term; }

signals:
    void changed();

private:
    void explainAgain();
    void show(std::shared_ptr<const Explanation> explanation);

    Workbench& m_workbench;
    bool m_isWanted = false;
    std::optional<Ray> m_sight;
    Id m_chosen = 0;
    Term m_term = Term::All;
    std::optional<double> m_wholeExposure; ///< Of the picture with all its terms.
    std::shared_ptr<const Explanation> m_explanation;
    LatestWork m_work;
};

} // namespace lampwright
