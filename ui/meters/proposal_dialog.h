#pragma once

#include "render/design/proposal.h"
#include "ui/window/latest_work.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QProgressBar;

namespace lampwright {

class FigureTable;
class Workbench;

/// Works a design out anew whenever a choice changes, shows it in the viewport with its rooms, and its meters before
/// and after, and applies it as one undo step.
class ProposalDialog : public QDialog {
public:
    ProposalDialog(Workbench& workbench, const QString& title);
    ~ProposalDialog() override;

    void accept() override;

protected:
    using Design = std::function<Proposal(const Progress&)>;

    static QDoubleSpinBox* numberBox(const char* name, double least, double most, int decimals,
                                     const QString& suffix = {});
    /// Unlike valueChanged(), not for an Enter that changes nothing, which is meant to apply the proposal.
    static void whenChanged(QDoubleSpinBox* box, const std::function<void()>& changed);
    /// For the choices, above the outcome.
    QFormLayout& form() const { return *m_form; }
    const std::optional<Proposal>& proposal() const { return m_proposal; }
    /// `design` runs off the GUI thread, and may throw Error.
    void propose(Design design);
    /// Says why there is nothing to propose.
    void refuse(const QString& reason);
    virtual void proposalChanged() {}

private:
    void present(std::optional<Proposal> proposal, const QString& summary, const QString& trouble);

    Workbench& m_workbench;
    QFormLayout* m_form;
    FigureTable* m_rooms;
    FigureTable* m_readings;
    QProgressBar* m_progress;
    QLabel* m_summary;
    QLabel* m_trouble;
    QCheckBox* m_preview;
    QPushButton* m_apply;
    std::optional<Proposal> m_proposal;
    std::optional<std::vector<MeterReading>> m_before;
    LatestWork* m_work; ///< May outlive the dialog, so the work touches this only in what it delivers.
};

} // namespace lampwright
