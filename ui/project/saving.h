#pragma once

#include "ui/project/origin.h"
#include "ui/window/jobs.h"

#include <future>

class QWidget;

namespace lampwright {

/// One write of a project, under way on another thread.
class Saving {
public:
    struct Outcome {
        enum class Kind { Saved, ChangedOnDisk, Failed, Stopped };
        Kind kind;
        Origin origin; ///< Once saved.
        QString error;
    };

    /// Where `expected` has a fingerprint, a file that no longer matches it is left alone. `ended` is called on this
    /// thread afterwards, unless the user cancels.
    Saving(Jobs& jobs, Scene scene, const Origin& expected, const std::function<void()>& ended);

    /// Whether it is small enough to be over before the user could do anything else.
    bool isBrief() const { return m_isBrief; }
    bool hasEnded() const;
    /// Waits, behind a dialog unless it is brief. Call it once.
    Outcome outcome(QWidget* window);

private:
    bool m_isBrief;
    std::future<Outcome> m_outcome;
};

} // namespace lampwright
