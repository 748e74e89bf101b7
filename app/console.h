#pragma once

#include "render/scene/error.h"

#include <QElapsedTimer>
#include <QStringList>

#include <mutex>

namespace lampwright {

/// To standard output, as it is. Throws Error where that is a full disk or a closed pipe.
void printResult(const QString& text);

/// To standard error.
void printError(const QString& message);
void printWarnings(const QStringList& warnings);

/// Text from a file, with the control characters that could steer a terminal replaced.
QString printable(QString text);

/// A bar on standard error, if that is a terminal and the work takes long enough to need one. Gone when destroyed.
class ProgressBar {
public:
    explicit ProgressBar(QString label);
    ~ProgressBar();

    Progress progress();

private:
    void show(double fraction);

    QString m_label;
    QElapsedTimer m_timer;
    std::mutex m_mutex;
    int m_shownPercent = -1;
};

} // namespace lampwright
