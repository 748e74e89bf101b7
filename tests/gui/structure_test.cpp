#include "tests/support/paths.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace lampwright::test;

/// Rules for the source that the compiler cannot hold, since `ui` is one library for the sake of build time.
class StructureTest : public QObject {
    Q_OBJECT

    /// By their paths from the repository's root.
    static QMap<QString, QString> sourcesIn(const QString& folder)
    {
        QMap<QString, QString> sources;
        QDirIterator files(sourcePath(folder), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext())
            if (QFile file(files.next()); file.open(QIODevice::ReadOnly))
                sources[QDir(sourcePath(".")).relativeFilePath(file.fileName())] = file.readAll();
        return sources;
    }

    /// Its folder under `ui`. Of the files in `ui` itself, two put the features together and the rest serve them.
    static QString partOf(const QString& path)
    {
        if (path.count('/') > 1)
            return path.section('/', 1, 1);
        return path.startsWith("ui/main_window.") || path.startsWith("ui/editor.") ? "assembly" : "document";
    }

    static qsizetype layerOf(const QString& part)
    {
        const QStringList layers{"document", "widgets", "viewport", "window", "feature", "assembly"};
        return layers.indexOf(layers.contains(part) ? part : "feature");
    }

private slots:
    /// The rest ask a light for its traits, body and distribution.
    void fewFilesKnowALightsType()
    {
        QStringList knowing;
        for (const char* folder : {"app", "ui", "render/design", "render/report"}) {
            const QMap<QString, QString> sources = sourcesIn(folder);
            for (const auto& [path, text] : sources.asKeyValueRange())
                if (text.contains("LightType"))
                    knowing << path;
        }
        QVERIFY2(knowing.size() <= 6, qPrintable(knowing.join(' ')));
    }

    /// The linker would give one of them the other's destructor, without a word.
    void noTwoHeadersDefineOneType()
    {
        const QRegularExpression definition(R"(^(?:class|struct) (\w+)(?: final)?(?: : .+)? \{)",
                                            QRegularExpression::MultilineOption);
        const QRegularExpression space(R"(namespace ([\w:]+) \{)");
        QMap<QString, QString> homes;
        for (const char* folder : {"app", "ui", "render"}) {
            const QMap<QString, QString> sources = sourcesIn(folder);
            for (const auto& [path, text] : sources.asKeyValueRange()) {
                for (const QRegularExpressionMatch& match : definition.globalMatch(path.endsWith(".h") ? text : "")) {
                    QRegularExpressionMatch within;
                    QVERIFY(text.lastIndexOf(space, match.capturedStart(), &within) >= 0);
                    const QString name = within.captured(1) + "::" + match.captured(1);
                    QVERIFY2(!homes.contains(name), qPrintable(name + " is in " + path + " and " + homes.value(name)));
                    homes[name] = path;
                }
            }
        }
        QVERIFY(homes.contains("lampwright::Scene"));
    }

    void includesRunDownwardsAndNeverBetweenFeatures()
    {
        const QRegularExpression include("#include \"(ui/.+)\"");
        const QMap<QString, QString> sources = sourcesIn("ui");
        QVERIFY(sources.contains("ui/document.h"));
        for (const auto& [path, text] : sources.asKeyValueRange()) {
            for (const QRegularExpressionMatch& match : include.globalMatch(text)) {
                const QString from = partOf(path);
                const QString to = partOf(match.captured(1));
                QVERIFY2(to == from || layerOf(to) < layerOf(from), qPrintable(path + ": " + match.captured()));
            }
        }
    }
};

QTEST_APPLESS_MAIN(StructureTest)
#include "structure_test.moc"
