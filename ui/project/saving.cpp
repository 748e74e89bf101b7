#include "ui/project/saving.h"

#include "render/formats/project.h"

#include <QFileInfo>
#include <QProgressDialog>

namespace lampwright {
namespace {

Saving::Outcome writeUnlessChanged(const Scene& scene, const Origin& expected, const Progress& progress)
{
    using enum Saving::Outcome::Kind;
    try {
        if (!expected.fingerprint.isEmpty() && expected.hasChangedOnDisk())
            return {ChangedOnDisk};
        progress.report(0.3);
        writeProject(scene, expected.path);
        return {Saved, Origin::ofProject(expected.path)};
    } catch (const Cancelled&) {
        return {Stopped};
    } catch (const std::exception& error) {
        return {Failed, {}, messageOf(error)};
    }
}

} // namespace

Saving::Saving(Jobs& jobs, Scene scene, const Origin& expected, const std::function<void()>& ended)

{
    auto write = std::make_shared<std::packaged_task<Outcome(const Progress&)>>(
        std::bind_front(writeUnlessChanged, std::move(scene), expected));
    m_outcome = write->get_future();
    jobs.run(
        "Saving " + QFileInfo(expected.path).fileName(),
        [write](const Progress& progress) {
            (*write)(progress);
            return true;
        },
        [ended](bool) { ended(); });
}

bool Saving::hasEnded() const
{
    return m_outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Saving::Outcome Saving::outcome(QWidget* window)
{
    if (m_outcome.wait_for(std::chrono::milliseconds(40)) != std::future_status::ready) {
        QProgressDialog dialog("Saving…", {}, 0, 0, window);
        dialog.setWindowTitle("Lampwright");
        QTimer watch;
        watch.callOnTimeout([&] {
            if (hasEnded())
                dialog.accept();
        });
        watch.start(20);
        while (!hasEnded())
            dialog.exec();
    }
    return m_outcome.get();
}

} // namespace lampwright
