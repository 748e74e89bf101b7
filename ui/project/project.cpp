#include "ui/project/project.h"

#include "render/formats/files.h"
#include "render/scene/rigs.h"
#include "ui/project/first_scene.h"
#include "ui/project/import_dialog.h"
#include "ui/widgets/file_types.h"
#include "ui/widgets/plan_dialogs.h"
#include "ui/window/workbench.h"

#include <QDir>
#include <QLocale>

namespace lampwright {
namespace {

/// With a fixed exposure, so that dimming a lone light shows.
Scene blankScene()
{
    Scene scene;
    scene.camera.exposure = rigExposure;
    return scene;
}

QString openingTitle(const QString& path)
{
    return "Opening " + QFileInfo(path).fileName();
}

bool mayDropExport(Workbench& workbench)
{
    const QString title = workbench.jobs().unfinishedExport();
    return title.isEmpty() ||
           ask(&workbench, title + " has not finished.", "If you quit now, that file is not written.",
               {{"Keep Working", QMessageBox::RejectRole}, {"&Quit", QMessageBox::DestructiveRole}}) ==
               QMessageBox::DestructiveRole;
}

} // namespace

Project::Project(Workbench& workbench)
    : QObject(&workbench), m_workbench(workbench), m_autosave(workbench.document(), m_origin)
{
    connect(&workbench.document().undoStack(), &QUndoStack::cleanChanged, this, &Project::updateTitle);
    connect(&workbench.document().undoStack(), &QUndoStack::indexChanged, this,
            [this] { m_isEditedSinceSaving = true; });
    connect(&m_autosave, &Autosave::failed, this, [this](const QString& message) {
        m_workbench.showWarnings({"Autosave is not working, so save your work. " + message});
    });
    updateTitle();
}

QString Project::suggestedPath() const
{
    return m_origin.path.isEmpty() ? m_origin.name : QFileInfo(m_origin.path).dir().filePath(m_origin.name);
}

std::optional<Scene> Project::agreedScene(const Scene& scene, Taking taking) const
{
    return m_agreements.ask(&m_workbench, scene, taking);
}

void Project::startNew()
{
    m_opening.request_stop();
    if (mayDiscard())
        replaceScene({blankScene()}, {});
}

void Project::open(const QString& path)
{
    m_opening.request_stop();
    if (modelFileType().matches(path))
        openModel(path);
    else if (suffixOf(path) == "dxf")
        openPlan(path);
    else
        openProject(path);
}

void Project::openProject(const QString& path)
{
    m_opening = m_workbench.jobs().run(
        openingTitle(path),
        [path](const Progress& progress) {
            // Taken first, so that a change during the read counts as one behind our back.
            Origin origin = Origin::ofProject(path);
            return std::pair(readProject(path, progress), std::move(origin));
        },
        [this, path](const std::pair<LoadedScene, Origin>& result) {
            const auto& [loaded, origin] = result;
            if (!mayDiscard())
                return;
            if (path.startsWith(':')) {
                replaceScene(loaded, {origin.name});
            } else if (m_origin.path != origin.path || m_origin.fingerprint == origin.fingerprint ||
                       !origin.hasChangedOnDisk()) {
                replaceScene(loaded, origin);
                emit fileUsed(origin.path);
            } // Else the user has just saved over the file that was read, so the open scene is that file.
        });
}

void Project::openPlan(const QString& path)
{
    const auto show = [this, path](const LoadedScene& loaded) {
        if (!mayDiscard())
            return;
        replaceScene(loaded, {QFileInfo(path).completeBaseName()});
        showPlanView(m_workbench);
        emit fileUsed(QFileInfo(path).absoluteFilePath());
    };
    m_opening = m_workbench.jobs().run(
        openingTitle(path), [path](const Progress& progress) { return importPlan(path, {}, progress); },
        [this, path, show](const ImportedPlan& read) {
            if (const std::optional<ImportedPlan> plan = withKnownUnit(&m_workbench, read))
                m_opening = m_workbench.jobs().run(
                    openingTitle(path), [plan](const Progress& progress) { return firstSceneOf(*plan, progress); },
                    show);
        });
}

void Project::openModel(const QString& path)
{
    m_opening = m_workbench.jobs().run(
        openingTitle(path), [path](const Progress& progress) { return readForDialog(path, progress); },
        [this, path](const ImportedModel& read) {
            if (const auto model = raisesQuestions(read) ? askHowToImport(&m_workbench, read) : inUnit(read, 1))
                openAround(*model, path);
        });
}

void Project::openAround(const ImportedModel& model, const QString& path)
{
    m_opening = m_workbench.jobs().run(
        openingTitle(path), [model](const Progress& progress) { return firstSceneOf(model, progress); },
        [this, model, path](const LoadedScene& loaded) {
            if (!mayDiscard())
                return;
            replaceScene({loaded.scene, model.warnings + loaded.warnings}, {QFileInfo(path).completeBaseName()});
            m_workbench.say(QString("%1 measures %2.").arg(model.object.name, sizeText(model.object)));
            emit fileUsed(QFileInfo(path).absoluteFilePath());
        });
}

bool Project::offerRecovery()
{
    for (const std::shared_ptr<Backup>& backup : Backup::abandoned()) {
        const auto answer = ask(&m_workbench, QString("Recover your unsaved work on “%1”?").arg(backup->origin().name),
                                QString("Lampwright ended before it was saved. The last autosave is from %1.")
                                    .arg(QLocale().toString(backup->time(), "d MMMM, HH:mm")),
                                {{"&Recover", QMessageBox::AcceptRole},
                                 {"&Discard", QMessageBox::DestructiveRole},
                                 {"&Later", QMessageBox::RejectRole}});
        if (answer == QMessageBox::AcceptRole) {
            recover(backup);
            return true;
        }
        if (answer == QMessageBox::DestructiveRole)
            backup->discard();
    }
    return false;
}

void Project::recover(const std::shared_ptr<Backup>& backup)
{
    m_opening.request_stop();
    m_opening = m_workbench.jobs().run(
        "Recovering " + backup->origin().name,
        [path = backup->scenePath()](const Progress& progress) { return readProject(path, progress); },
        [this, backup](const LoadedScene& loaded) {
            if (!mayDiscard())
                return;
            replaceScene({withAgreement(loaded.scene, backup->trustedFiles()), loaded.warnings}, backup->origin());
            m_workbench.document().undoStack().resetClean();
            m_autosave.adopt(backup);
        });
}

bool Project::save()
{
    finishSaving();
    if (m_origin.path.isEmpty())
        return saveAs();
    writeTo(m_origin);
    return true;
}

bool Project::saveAs()
{
    finishSaving();
    const QString path = askSavePath(&m_workbench, "Save As", {projectFileType}, suggestedPath());
    if (!path.isEmpty())
        writeTo({.path = path});
    return !path.isEmpty();
}

bool Project::close()
{
    if (!mayDropExport(m_workbench) || !mayDiscard())
        return false;
    m_opening.request_stop();
    m_autosave.discard();
    return true;
}

void Project::replaceScene(const LoadedScene& loaded, const Origin& origin)
{
    m_origin = origin;
    m_agreements.open(origin.path);
    m_workbench.document().reset(m_agreements.appliedTo(loaded.scene));
    m_workbench.showWarnings(loaded.warnings);
    updateTitle();
}

bool Project::mayDiscard()
{
    finishTyping();
    m_workbench.document().commitGesture();
    finishSaving();
    if (m_workbench.document().undoStack().isClean())
        return true;
    const auto answer =
        ask(&m_workbench, QString("Save the changes to “%1”?").arg(m_origin.name), "They will be lost if you do not.",
            {{"&Save", QMessageBox::AcceptRole},
             {"&Discard", QMessageBox::DestructiveRole},
             {"Cancel", QMessageBox::RejectRole}});
    return answer == QMessageBox::AcceptRole ? save() && finishSaving() : answer == QMessageBox::DestructiveRole;
}

void Project::writeTo(const Origin& target)
{
    finishTyping();
    m_workbench.document().commitGesture();
    m_isEditedSinceSaving = false;
    m_saving.emplace(m_workbench.jobs(), m_agreements.appliedTo(m_workbench.document().baseScene()), target, [this] {
        if (m_saving && m_saving->hasEnded())
            reportSaving();
    });
}

bool Project::finishSaving()
{
    // An answer to one outcome may start the next write.
    while (m_saving)
        if (!reportSaving())
            return false;
    return true;
}

bool Project::reportSaving()
{
    using enum Saving::Outcome::Kind;
    const auto [kind, origin, error] = std::exchange(m_saving, std::nullopt)->outcome(&m_workbench);
    if (kind == ChangedOnDisk)
        return settleChangeOnDisk();
    if (kind == Failed)
        showError(&m_workbench, "The project was not saved.", error);
    if (kind != Saved)
        return false;
    m_origin = origin;
    m_agreements.keep(origin.path, m_workbench.document().baseScene());
    if (QUndoStack& history = m_workbench.document().undoStack(); m_isEditedSinceSaving)
        history.resetClean();
    else
        history.setClean();
    updateTitle();
    m_workbench.say("Saved " + QDir::toNativeSeparators(m_origin.path));
    emit fileUsed(m_origin.path);
    return true;
}

bool Project::settleChangeOnDisk()
{
    const auto answer = ask(&m_workbench, QString("%1 has changed on disk.").arg(QFileInfo(m_origin.path).fileName()),
                            "Something else has written to it since you opened it. Overwriting loses those changes.",
                            {{"Save &As…", QMessageBox::AcceptRole},
                             {"&Overwrite", QMessageBox::DestructiveRole},
                             {"Cancel", QMessageBox::RejectRole}});
    if (answer == QMessageBox::DestructiveRole)
        writeTo({.path = m_origin.path});
    return answer == QMessageBox::AcceptRole ? saveAs() : answer == QMessageBox::DestructiveRole;
}

void Project::updateTitle()
{
    const QString name = m_origin.path.isEmpty() ? m_origin.name : QFileInfo(m_origin.path).fileName();
    m_workbench.setWindowTitle(name + "[*] — Lampwright");
    m_workbench.setWindowFilePath(m_origin.path);
    m_workbench.setWindowModified(!m_workbench.document().undoStack().isClean());
}

} // namespace lampwright
