#pragma once

#include "render/translator/glb_writer.h"

// One reader for each format. They throw Error, without naming the file.

namespace lampwright {

/// From Z up to Y up.
inline const dmat4 fromZUp(dmat3(dvec3(1, 0, 0), dvec3(0, 0, -1), dvec3(0, 1, 0)));

void readFbx(const QByteArray& bytes, GlbWriter& writer);
void readCollada(const QByteArray& bytes, GlbWriter& writer);
void read3ds(const QByteArray& bytes, GlbWriter& writer);

// What those two do before they hand over to Assimp.
struct Rest3ds {
    QByteArray bytes;
    double scale;
    QStringList meshNames;
    bool isNeeded;
};
Rest3ds read3dsChunks(const QByteArray& bytes, GlbWriter& writer);
QByteArray colladaForAssimp(const QByteArray& bytes, GlbWriter& writer);

// These formats state no axes, so they are given a transform.
void readObj(const QByteArray& bytes, const MaterialLibrary& library, const dmat4& upright, GlbWriter& writer);
void readPly(const QByteArray& bytes, const dmat4& upright, GlbWriter& writer);
void readStl(const QByteArray& bytes, const dmat4& upright, GlbWriter& writer);

} // namespace lampwright
