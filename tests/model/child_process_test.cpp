#include "render/formats/models/child_process.h"
#include "tests/model/sample_files.h"

#include <thread>

using namespace lampwright;
using namespace lampwright::test;

namespace {

constexpr const char* childVariable = "LAMPWRIGHT_TEST_CHILD";

/// What this program does as its own child: the first input names the deed.
QByteArray misbehave(const QByteArrayList& inputs)
{
    const QByteArray& deed = inputs.first();
    if (deed == "crash")
        std::abort();
    if (deed == "refuse")
        throw Error("no\nthanks");
    if (deed == "sleep")
        QThread::sleep(600);
    if (deed == "gorge")
        return QByteArray::number(QByteArray(1 << 30, 'x').count('x'));
    for (const QDeadlineTimer end(600'000); deed == "spin" && !end.hasExpired();) {
    }
    return inputs.join('|');
}

QByteArray resultOfChild(const QByteArrayList& inputs, qint64 seconds = 60, const Progress& progress = {})
{
    return runChild(QCoreApplication::applicationFilePath(), inputs, {seconds, 200'000'000}, progress);
}

} // namespace

class ChildProcessTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv(childVariable, "1"); }

    void largeInputsComeBackWholeOnAnyThread()
    {
        QTest::failOnWarning(QRegularExpression(".*"));
        const QByteArrayList inputs{"echo", "", QByteArray("\0\r\n\xff", 4).repeated(2'000'000)};
        QByteArray result;
        std::thread([&] { result = resultOfChild(inputs); }).join();
        QVERIFY(result == inputs.join('|'));
    }

    void eachFailureIsAnErrorWithItsCause()
    {
        QCOMPARE(errorOf([] { resultOfChild({"refuse"}); }), "no thanks");
        VERIFY_CONTAINS(errorOf([] { resultOfChild({"crash"}); }), "could not get through");
        VERIFY_CONTAINS(errorOf([] { resultOfChild({"spin"}, 1); }), "takes far longer");
        VERIFY_CONTAINS(errorOf([] { runChild("/no/reader", {}, {1, 1}, {}); }), "/no/reader, cannot be started");
    }

    void memoryIsCapped()
    {
#if !defined(Q_OS_LINUX) || __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
        QSKIP("the cap is Linux's, and a sanitizer ends the program that meets it");
#endif
        VERIFY_CONTAINS(errorOf([] { resultOfChild({"gorge"}); }), "far more memory");
    }

    void cancellingEndsAChildThatHangs()
    {
        std::stop_source stop;
        int reports = 0;
        const auto stopSoon = [&](double) {
            if (++reports == 5)
                stop.request_stop();
        };
        const QDeadlineTimer patience(30'000);
        QVERIFY_THROWS_EXCEPTION(Cancelled, resultOfChild({"sleep"}, 60, {stop.get_token(), stopSoon}));
        QVERIFY(!patience.hasExpired());
    }
};

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsSet(childVariable))
        return serveAsChild(misbehave);
    const QCoreApplication application(argc, argv);
    ChildProcessTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "child_process_test.moc"
