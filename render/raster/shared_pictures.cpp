#include "render/raster/shared_pictures.h"

#include <QOpenGLExtraFunctions>

namespace lampwright {
namespace {

/// Makes the current context's later commands wait for `fence`, without holding up this thread.
void awaitAndDelete(GLsync fence)
{
    if (!fence)
        return;
    QOpenGLExtraFunctions* functions = QOpenGLContext::currentContext()->extraFunctions();
    functions->glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    functions->glDeleteSync(fence);
}

GLsync flushedFence()
{
    QOpenGLExtraFunctions* functions = QOpenGLContext::currentContext()->extraFunctions();
    GLsync fence = functions->glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    functions->glFlush(); // Another context could otherwise wait for it for ever.
    return fence;
}

} // namespace

void SharedPicture::use(const std::function<void(GLuint, const ivec2&)>& draw)
{
    const std::scoped_lock lock(m_mutex);
    if (m_texture == 0)
        return;
    awaitAndDelete(m_lastUse);
    draw(m_texture, m_size);
    m_lastUse = flushedFence();
}

SharedPictures::~SharedPictures()
{
    for (const Slot& slot : m_slots) {
        const std::scoped_lock lock(slot.picture->m_mutex);
        awaitAndDelete(slot.picture->m_lastUse);
        slot.picture->m_texture = 0;
    }
    if (m_lastDrawn)
        gl().glDeleteSync(m_lastDrawn);
}

std::shared_ptr<SharedPicture> SharedPictures::publish(GlTexture& picture)
{
    constexpr GLuint64 longestWait = 2'000'000'000; // Nanoseconds.
    auto slot = std::ranges::find_if(m_slots, [](const Slot& other) { return other.picture.use_count() == 1; });
    if (slot == m_slots.end())
        slot = m_slots.emplace(slot);
    SharedPicture& shared = *slot->picture;
    {
        const std::scoped_lock lock(shared.m_mutex);
        std::swap(slot->texture, picture);
        shared.m_texture = slot->texture.name();
        shared.m_size = slot->texture.size();
        awaitAndDelete(std::exchange(shared.m_lastUse, flushedFence()));
    }
    if (GLsync before = std::exchange(m_lastDrawn, flushedFence())) {
        gl().glClientWaitSync(before, 0, longestWait);
        gl().glDeleteSync(before);
    }
    return slot->picture;
}

} // namespace lampwright
