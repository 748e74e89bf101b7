#include "ui/project/autosave.h"

#include "render/scene/error.h"

#include <QtConcurrentRun>

namespace lampwright {

Autosave::Autosave(Document& document, const Origin& origin) : m_document(document), m_origin(origin)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::seconds(2));
    connect(&m_delay, &QTimer::timeout, this, &Autosave::write);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Autosave::followHistory);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Autosave::followHistory);
    connect(&m_writing, &QFutureWatcherBase::finished, this, [this] {
        if (m_document.undoStack().isClean())
            discard();
        const QString error = m_writing.result();
        if (!std::exchange(m_failing, !error.isEmpty()) && m_failing)
            emit failed(error);
    });
}

Autosave::~Autosave()
{
    m_writing.waitForFinished();
}

void Autosave::adopt(std::shared_ptr<Backup> backup)
{
    discard();
    m_backup = std::move(backup);
}

void Autosave::discard()
{
    m_delay.stop();
    m_writing.waitForFinished();
    m_backup->discard();
}

void Autosave::followHistory()
{
    const bool isClean = m_document.undoStack().isClean();
    if (isClean && !m_writing.isRunning())
        discard();
    else if (!m_delay.isActive())
        m_delay.start();
}

void Autosave::write()
{
    if (m_document.inGesture() || m_writing.isRunning()) {
        m_delay.start();
        return;
    }
    m_writing.setFuture(QtConcurrent::run([backup = m_backup.get(), scene = m_document.baseScene(), origin = m_origin] {
        try {
            backup->write(scene, origin);
            return QString();
        } catch (const std::exception& error) {
            return messageOf(error);
        }
    }));
}

} // namespace lampwright
