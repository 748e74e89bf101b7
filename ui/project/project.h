#pragma once

#include "render/formats/import.h"
#include "ui/project/autosave.h"
#include "ui/project/outside_files.h"
#include "ui/project/saving.h"
#include "ui/widgets/dialogs.h"

namespace lampwright {

class Workbench;

inline const FileType projectFileType{"Lampwright projects", {"lamp"}};

/// Ties the document to its file: opening, saving, recovery, and the questions that keep work from being lost.
class Project : public QObject {
    Q_OBJECT

public:
    explicit Project(Workbench& workbench);

    const Origin& origin() const { return m_origin; }
    /// Beside the project and named after it, without a suffix: for askSavePath().
    QString suggestedPath() const;
    /// The scene ready for an output that takes that much of its files; nothing if the user does not agree to it.
    std::optional<Scene> agreedScene(const Scene& scene, Taking taking) const;

    void startNew();
    /// Reads a project or model in the background; the open scene goes only once that has worked. A model or a built-in
    /// sample becomes an untitled scene.
    void open(const QString& path);
    /// Asks whether to take up work that an editor left unsaved when it was killed. Returns whether the user did.
    bool offerRecovery();

    /// These return false if the user cancels. The file is written in the background; close() waits for that, and also
    /// returns false if it fails.
    bool save();
    bool saveAs();
    bool close();

signals:
    /// The user opened or saved this file.
    void fileUsed(const QString& path);

private:
    void openProject(const QString& path);
    void openPlan(const QString& path);
    void openModel(const QString& path);
    void openAround(const ImportedModel& model, const QString& path);
    void recover(const std::shared_ptr<Backup>& backup);
    void replaceScene(const LoadedScene& loaded, const Origin& origin);
    /// False if the user would rather keep the open scene.
    bool mayDiscard();
    /// A target without a fingerprint is overwritten whatever it holds.
    void writeTo(const Origin& target);
    /// Waits for any write that is under way. False if that did not save the project.
    bool finishSaving();
    bool reportSaving();
    bool settleChangeOnDisk();
    void updateTitle();

    Workbench& m_workbench;
    Origin m_origin;
    mutable Agreements m_agreements;
    Autosave m_autosave;
    std::stop_source m_opening;
    std::optional<Saving> m_saving;
    bool m_isEditedSinceSaving = false;
};

} // namespace lampwright
