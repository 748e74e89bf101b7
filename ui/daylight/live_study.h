#pragma once

#include "render/design/daylight/daylight_study.h"
#include "ui/window/latest_work.h"

#include <QObject>

namespace lampwright {

class Document;

/// Keeps the daylight figures up to date for as long as they are wanted, off the GUI thread. It rests during a drag.
class LiveStudy : public QObject {
    Q_OBJECT

public:
    LiveStudy(Document& document, QObject* parent);

    void setWanted(bool isWanted);
    /// The latest, or null.
    const DaylightStudy* study() const { return m_study.get(); }
    /// Whether that is of the present scene.
    bool isCurrent() const { return m_isCurrent; }
    int percentDone() const { return m_percent; }
    /// Why there is no study; empty if there is one.
    const QString& problem() const { return m_problem; }

signals:
    void changed();

private:
    /// All that a study depends on.
    struct Question {
        Scene scene;
        Site site;
        QStringList gaps;
    };

    void follow();
    void ask();
    void receive(std::shared_ptr<const DaylightStudy> study, const QString& problem);

    Document& m_document;
    bool m_isWanted = false;
    bool m_isCurrent = false;
    bool m_isWorking = false;
    int m_percent = 0;
    std::shared_ptr<const Question> m_question;
    std::shared_ptr<const DaylightStudy> m_study;
    QString m_problem;
    DaylightStudies m_studies; ///< For the work alone.
    LatestWork m_work;
};

} // namespace lampwright
