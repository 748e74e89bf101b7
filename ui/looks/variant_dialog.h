#pragma once

#include "render/scene/scene.h"
#include "ui/window/latest_work.h"

#include <QDialog>

class QLabel;
class QProgressBar;

namespace lampwright {

class VariantTable;

/// Works out each design's figures off the GUI thread, and shows them side by side. Choosing a design accepts it.
class VariantDialog : public QDialog {
public:
    /// Each design is read in its look of that name, or else as listed.
    VariantDialog(QWidget* parent, const Scene& base, const QString& look);
    ~VariantDialog() override { m_work->abandon(); }

    Id chosen() const { return m_chosen; }

private:
    void addSwitchButtons(const std::vector<Item>& designs);
    void readDesigns(const Scene& base, const std::vector<Item>& designs, const QString& look);
    void endReading(const QString& note);
    void addNote(const QString& note);

    VariantTable* m_table;
    QLabel* m_notes;
    QProgressBar* m_progress;
    QPushButton* m_stop;
    LatestWork* m_work = new LatestWork;
    Id m_chosen = 0;
};

} // namespace lampwright
