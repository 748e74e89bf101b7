#include "ui/properties/file_button.h"

#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/formats/profiles/profile.h"
#include "render/scene/file_properties.h"
#include "ui/theme.h"
#include "ui/widgets/file_types.h"
#include "ui/widgets/outside_dialog.h"
#include "ui/window/workbench.h"

#include <QFileInfo>
#include <QMenu>
#include <QTextDocument>

namespace lampwright {
namespace {

FileType linkedFileType(PropertyKind kind)
{
    if (kind == PropertyKind::Model)
        return modelFileType();
    if (kind == PropertyKind::FloorPlan)
        return planFileType();
    if (kind == PropertyKind::SkyImage)
        return skyImageFileType();
    if (kind == PropertyKind::WeatherFile)
        return weatherFileType();
    return kind == PropertyKind::Profile ? profileFileType() : imageFileType();
}

/// A variant that the file lacks is left out, but for `shown`, in whose place comes the file's first.
LinksByVariant linkVariants(const QString& path, const QString& shown, const QSet<QString>& others)
{
    LinksByVariant links;
    for (const QString& variant : others + QSet{shown}) {
        try {
            links[variant] = linkProfile(ProfilePath{path, variant}.written());
        } catch (const Error&) {
            continue;
        }
    }
    if (!links.contains(shown))
        links[shown] = linkProfile(readableVariantOf(path));
    return links;
}

bool isMissingLike(const FileLink& link, const FileLink& missing)
{
    return missing.isMissing() && link.isMissing() && link.path == missing.path;
}

} // namespace

FileButton::FileButton(Workbench& workbench, const Binding& binding) : m_workbench(workbench), m_binding(binding)
{
    setProperty("role", "field");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QPushButton::clicked, this, [this] {
        if (const std::optional<FileLink> shown = link(); shown && !shown->isSet())
            choose();
        else
            showMenu();
    });
}

void FileButton::refresh()
{
    const std::optional<FileLink> shown = link();
    const bool missing = shown && shown->isMissing();
    const QString name = !shown           ? "Mixed"
                         : shown->isSet() ? QFileInfo(shown->path).fileName().replace('&', "&&")
                                          : "Choose…";
    const QString label = missing ? "Missing: " + name : shown && isEmbedded(*shown) ? name + " (embedded)" : name;
    const QString tip = shown && shown->isSet()
                            ? Qt::convertFromPlainText(ProfilePath{shown->path, shown->variant}.written())
                            : m_binding.info.help;
    if (label == text() && tip == toolTip())
        return;
    setText(label);
    setIcon(missing ? lampwright::icon("warning") : QIcon());
    setToolTip(tip);
}

std::optional<FileLink> FileButton::link() const
{
    const Value value = m_binding.commonValue(m_workbench.document().scene()).value_or(Value());
    const auto* found = std::get_if<FileLink>(&value);
    return found ? std::optional(*found) : std::nullopt;
}

void FileButton::showMenu()
{
    const FileLink shown = link().value_or(FileLink());
    const bool onDisk = QFileInfo(shown.path).isFile();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(shown.isMissing() ? "&Relink…" : "&Choose Another…", this, &FileButton::choose);
    menu->addAction("Re&load", this, &FileButton::reload)->setEnabled(onDisk);
    if (m_binding.info.kind == PropertyKind::Model) {
        QAction* embed = menu->addAction("&Embed in Project", this, &FileButton::toggleEmbedding);
        embed->setCheckable(true);
        embed->setChecked(shown.bytes != nullptr);
        // Without the file, the project's copy is the only one.
        embed->setEnabled(onDisk);
    } else if (m_binding.info.kind == PropertyKind::Image || m_binding.info.kind == PropertyKind::WeatherFile) {
        menu->addAction("Re&move", this, [this] { m_binding.assign(m_workbench.document(), FileLink()); });
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

void FileButton::choose()
{
    const QString path = askOpenPath(window(), "Choose " + m_binding.info.label, {linkedFileType(m_binding.info.kind)},
                                     link().value_or(FileLink()).path);
    if (path.isEmpty())
        return;
    const FileLink old = link().value_or(FileLink());
    QSet<QString> missingVariants;
    for (const Light& light : m_workbench.document().scene().lights)
        if (isMissingLike(light.profile, old))
            missingVariants << light.profile.variant;
    load(path, [kind = m_binding.info.kind, path, old, missingVariants](const Progress& progress) -> LinksByVariant {
        if (kind == PropertyKind::Profile)
            return linkVariants(path, old.variant, missingVariants);
        return {{"", linkFile(path, kind, progress)}};
    });
}

void FileButton::reload()
{
    const FileLink old = link().value_or(FileLink());
    load(old.path, [kind = m_binding.info.kind, old](const Progress& progress) -> LinksByVariant {
        return {{old.variant, readAgain(old, kind, progress)}};
    });
}

void FileButton::toggleEmbedding()
{
    const FileLink old = link().value_or(FileLink());
    const Scene alone{.objects = {{.model = old}}};
    const QStringList outside = outsideFiles(alone, Taking::All);
    if (!outside.isEmpty() && !agreesTo(window(), outside, Taking::All))
        return;
    load(old.path,
         [model = withAgreement(alone, outside).objects[0].model](const Progress& progress) -> LinksByVariant {
             return {{"", model.bytes ? linkModel(model.path, progress) : embedded(model, progress)}};
         });
}

/// Finding a missing file mends every use of it, selected or not.
void FileButton::load(const QString& path, const std::function<LinksByVariant(const Progress&)>& read)
{
    m_workbench.jobs().runForScene("Reading " + QFileInfo(path).fileName(), read,
                                   // The selection may have moved on by then, and this button with it.
                                   [&workbench = m_workbench, binding = m_binding,
                                    old = link().value_or(FileLink())](const LinksByVariant& found) {
                                       if (old.isMissing()) // Finding a file is no change for a cue to record.
                                           workbench.document().showBase();
                                       workbench.document().edit(binding.undoText(), [&](Scene& scene) {
                                           binding.editFor([&](size_t) { return found.at(old.variant); })(scene);
                                           visitLinks(scene, [&](FileLink& link) {
                                               if (isMissingLike(link, old) && found.contains(link.variant))
                                                   link = found.at(link.variant);
                                           });
                                       });
                                       if (old.isMissing())
                                           workbench.dismissWarningsAbout(QFileInfo(old.path).fileName());
                                   });
}

} // namespace lampwright
