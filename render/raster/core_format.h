#pragma once

#include <QSurfaceFormat>

namespace lampwright {

/// OpenGL 4.1 core, which every context of ours asks for.
inline QSurfaceFormat coreFormat()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setVersion(4, 1);
    return format;
}

} // namespace lampwright
