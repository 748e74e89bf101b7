#include "tests/cli/program.h"
#include "tests/support/case_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace lampwright::test;

/// What the commands do about files that are missing, that lie outside the project, or that the scene uses.
class UsersFilesTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;

    Outcome run(const QString& command) const { return runIn(m_scratch.value(), programPath(), command.split(' ')); }
    QString path(const QString& name) const { return m_scratch.value().path(name); }
    QByteArray read(const QString& name) const { return m_scratch.value().read(name); }

    QJsonDocument measured(const QString& project) const
    {
        return QJsonDocument::fromJson(run("measure --format json " + project).out);
    }

    /// As a project or a glTF in text would hold it.
    bool holds(const QString& output, const QString& file) const
    {
        return read(output).contains(read(file).toBase64());
    }

    void addToProject(const QString& name, const QByteArray& before, const QByteArray& members) const
    {
        m_scratch.value().write(name, read(name).replace(before, members + ", " + before));
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        copyCase("outside", path("mail"));
        copyCase("missing-texture", path("room"));
    }

    void aMissingTextureIsAnErrorUntilItIsBack()
    {
        for (const char* command :
             {"measure room/room.lamp", "solve room/room.lamp -o out.lamp", "report room/room.lamp -o out.pdf"}) {
            const Outcome outcome = run(command);
            QCOMPARE(outcome.status, 1);
            QVERIFY2(outcome.err.contains("wall.png") && outcome.out.isEmpty(), outcome.err);
        }
        QVERIFY(QFile::rename(path("room/wall.png.away"), path("room/wall.png")));
        const QJsonValue meter = measured("room/room.lamp")["meters"][0];
        QVERIFY(meter["mean"].toDouble() > 100 && meter["mean"].toDouble() <= 250);
        QCOMPARE(meter["verdict"], "fail");
    }

    void aFinishStandsInForAMissingTexture()
    {
        addToProject("room/room.lamp", R"("model")", R"("materials": {"wall": {"finish": "concrete"}})");
        const QJsonDocument readings = measured("room/room.lamp");
        QCOMPARE(readings["meters"][0]["verdict"], "fail");
        QCOMPARE(readings["gaps"], QJsonArray());
    }

    void aGapTravelsWithPackedProjectsAndExports()
    {
        QCOMPARE(run("convert room/room.lamp packed.lamp --pack").status, 0);
        QCOMPARE(run("convert room/room.lamp room.glb").status, 0);
        for (const char* file : {"packed.lamp", "room.glb"}) {
            const Outcome outcome = run(QString("measure ") + file);
            QVERIFY2(outcome.status == 1 && outcome.err.contains("wall.png"), file + outcome.err);
        }
    }

    void aGapIsNamedByMeasureAndTheReportAndNothingPasses()
    {
        m_scratch.value().write("room/room.mtl", "newmtl wall\nKd 0.85 0.85 0.85\n");
        addToProject("room/room.lamp", R"("model")", R"("materials": {"Old wall": {"reflectance": 0.1}})");
        m_scratch.value().write("room/room.lamp", read("room/room.lamp").replace(R"("lux": 500)", R"("lux": 5)"));
        const Outcome table = run("measure room/room.lamp");
        QVERIFY2(table.out.contains("incomplete") && !table.out.contains("pass") && table.err.contains("Old wall"),
                 table.out + table.err);
        const QJsonDocument open = measured("room/room.lamp");
        QCOMPARE(open["meters"][0]["meets_target"], false);
        QCOMPARE(open["meters"][0]["settled"], false);

        const auto reportText = [&] {
            run("report room/room.lamp -o out.pdf --size 32x20 --samples 1");
            return runIn(m_scratch.value(), "pdftotext", {"out.pdf", "-"}).out;
        };
        const QByteArray incomplete = reportText();
        QVERIFY2(incomplete.contains("Old wall") && incomplete.contains("Incomplete") && !incomplete.contains("Pass"),
                 incomplete);

        addToProject("room/room.lamp", R"("objects")",
                     R"("accepted": )" + QJsonDocument(open["gaps"].toArray()).toJson());
        QCOMPARE(measured("room/room.lamp")["meters"][0]["verdict"], "pass");
        const QByteArray accepted = reportText();
        QVERIFY2(accepted.contains("Old wall") && accepted.contains("Pass"), accepted);
    }

    void outsideFilesGoIntoNoOutputUnasked_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("named");
        for (const auto& [command, named] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"convert mail/inbox/model.lamp out.lamp --pack", "client.obj"},
                 {"convert mail/inbox/model.lamp out.lamp --pack --rig", "proto.ies"},
                 {"convert mail/inbox/model.lamp out.glb", "proto.ies"},
                 {"convert mail/inbox/gobo.lamp out.gltf --rig", "photo.png"},
                 {"convert mail/inbox/texture.lamp out.lamp --pack", "photo.png"},
                 {"convert mail/inbox/texture.lamp out.glb", "photo.png"},
                 {"convert mail/inbox/q.obj out.glb", "photo.png"},
                 {"report mail/inbox/texture.lamp -o out.pdf --size 32x20", "photo.png"},
                 {"render mail/inbox/texture.lamp -o out.png --engine traced --size 8x8", "photo.png"},
                 {"render mail/inbox/gobo.lamp -o out.exr --engine traced --size 8x8", "photo.png"}})
            QTest::newRow(command) << command << QByteArray(named);
    }

    void outsideFilesGoIntoNoOutputUnasked()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, named);
        const Outcome refused = run(command);
        QCOMPARE(refused.status, 1);
        QVERIFY2(refused.err.contains("private/" + named) && refused.err.contains("--outside"), refused.err);
        QVERIFY(QDir(path("")).entryList({"out*"}).isEmpty());
        QCOMPARE(run(command + " --outside").status, 0);
        QCOMPARE(QDir(path("")).entryList({"out*"}).size(), 1);
    }

    void agreedFilesAreCopied()
    {
        run("convert mail/inbox/model.lamp model.lamp --pack --outside");
        QVERIFY(holds("model.lamp", "mail/private/client.obj") && holds("model.lamp", "mail/private/proto.ies"));
        run("convert mail/inbox/texture.lamp texture.lamp --pack --outside");
        QVERIFY(holds("texture.lamp", "mail/private/photo.png"));
    }

    void outsideModelsAndProfilesAreUsedAsEver()
    {
        m_scratch.value().write("mail/inbox/model.lamp", read("mail/inbox/model.lamp").replace("false", "true"));
        addToProject("mail/inbox/model.lamp", R"("lights")", R"("meters": [{"position": [0, -1, 0]}])");
        for (const char* command :
             {"measure mail/inbox/model.lamp", "report mail/inbox/model.lamp -o out.pdf --size 32x20",
              "render mail/inbox/model.lamp -o out.png --engine traced --size 8x8",
              "report mail/inbox/texture.lamp -o out.csv"})
            QVERIFY2(run(command).status == 0, command);
    }

    void aPlainSaveKeepsTheLinkWhereverTheProjectGoes()
    {
        for (const auto& [project, file] :
             {std::pair<QString, QString>("gobo", "photo.png"), {"model", "proto.ies"}, {"texture", "photo.png"}}) {
            QCOMPARE(run("convert mail/inbox/" + project + ".lamp mail/first.lamp").status, 0);
            QCOMPARE(run("convert mail/first.lamp mail/second.lamp").status, 0);
            QCOMPARE(read("mail/first.lamp"), read("mail/second.lamp"));
            QVERIFY(!holds("mail/second.lamp", "mail/private/" + file));
            QVERIFY(run("convert mail/second.lamp out.lamp --pack").err.contains(file.toUtf8()));
        }
    }

    void aSymbolicLinkDoesNotBringAFileInside()
    {
        QVERIFY(QFile::link(path("mail/private/photo.png"), path("mail/inbox/leaves.png")));
        m_scratch.value().write("mail/inbox/gobo.lamp",
                                read("mail/inbox/gobo.lamp").replace("../private/photo", "leaves"));
        QVERIFY(run("convert mail/inbox/gobo.lamp out.lamp --pack").err.contains("private/photo.png"));
    }

    void noOutputOverwritesAFileThatTheSceneUses()
    {
        QVERIFY(QFile::copy(path("room/wall.png.away"), path("room/wall.png")));
        QVERIFY(QFile::link(path("room/wall.png"), path("frame0001.png")));
        QVERIFY(QFile::link(path("room/room.mtl"), path("list.csv")));
        QVERIFY(QFile::link(path("room/room.obj"), path("copy.lamp")));
        const QByteArray before = read("room/wall.png") + read("room/room.mtl") + read("room/room.obj");
        for (const char* command : {"render room/room.lamp --engine traced --size 8x8 -o room/../room/wall.png",
                                    "render room/room.lamp --engine traced --size 8x8 --frames 0:2 -o frame####.png",
                                    "report room/room.lamp -o list.csv", "convert room/room.lamp copy.lamp"}) {
            const Outcome outcome = run(command);
            QVERIFY2(outcome.status == 1 && outcome.err.contains("uses that file"), command + outcome.err);
        }
        QCOMPARE(read("room/wall.png") + read("room/room.mtl") + read("room/room.obj"), before);
    }

    void aProjectKeepsItsModelsThroughASymbolicLink()
    {
        QVERIFY(QFile::copy(path("room/wall.png.away"), path("room/wall.png")));
        QVERIFY(QFile::link(path("room/room.lamp"), path("desktop/shortcut.lamp")));
        const QJsonDocument direct = measured("room/room.lamp");
        QVERIFY(direct["meters"][0]["mean"].toDouble() > 0);
        QCOMPARE(measured("desktop/shortcut.lamp"), direct);
        QCOMPARE(run("convert desktop/shortcut.lamp desktop/shortcut.lamp").status, 0);
        QVERIFY(QFileInfo(path("desktop/shortcut.lamp")).isSymLink());
        QVERIFY(read("room/room.lamp").contains(R"("model": "room.obj")"));

        // Release 0.1.1 wrote its paths from the link's folder.
        m_scratch.value().write("desktop/local.obj", "v 0 9 0\nv 1 9 0\nv 0 9 1\nf 1 2 3\n");
        m_scratch.value().write("room/room.lamp", read("room/room.lamp").replace("room.obj", "local.obj"));
        QCOMPARE(run("measure desktop/shortcut.lamp").status, 0);
    }

    void aFileSizeLimitIsNamed()
    {
        const Outcome outcome = runIn(m_scratch.value(), "sh",
                                      {"-c", R"(ulimit -f 1; trap '' XFSZ; exec "$0" convert "$1" out.lamp)",
                                       programPath(), sourcePath("resources/samples/stage.lamp")});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains("too large"), outcome.err);
    }
};

QTEST_GUILESS_MAIN(UsersFilesTest)
#include "users_files_test.moc"
