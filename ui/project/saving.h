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

    bool hasEnded() const;
    /// Waits, behind a dialog if that takes more than a moment. Call it once.
    Outcome outcome(QWidget* window);

private:
    std::future<Outcome> m_outcome;
};

} // namespace lampwright
