package io.github.jcudacompat.benchmarks.comparison;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.gpu.Transfer;
import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Report;
import io.github.jcudacompat.benchmarks.report.Sample;
import io.github.jcudacompat.benchmarks.report.Setting;
import io.github.jcudacompat.benchmarks.report.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report on made-up samples of exactly the trials that a comparison runs. */
class ReportTest {
    private static final Work ODD_ONE = Work.copy(Setting.ALL_CORES, Transfer.UPLOAD, 16 << 20);

    @TempDir
    Path folder;

    @Test
    void cellHasTheMedianAndHalfTheRange() throws IOException {
        assertLine("| 256 MiB, GB/s | 17 | 50.0 ±10% | 50.0 ±10% | 10.0 ±10% | 10.0 ±10% | 50.0 ±10% |");
    }

    @Test
    void oneBadCaseMissesItsTarget() throws IOException {
        assertLine("| 16 MiB: 0.8 of the pinned rate | 9 of 10 |"
                + " 16 MiB upload (all cores), facade, JDK 25 | 0.50 | **missed** |");
    }

    @Test
    void cpuTimeMayGrowWithTheSpeedUp() throws IOException {
        assertLine("| 16 MiB | 17 | 0.20, 0.80 | 0.20, 0.80 | 0.20, 0.80 | 0.20, 0.80 | 0.20, 0.80 |  |");
        assertLine("| All cores: CPU time within its limit | 90 of 90 |"
                + " 16 MiB upload (all cores), facade, JDK 25 | 0.64 | met |");
    }

    @Test
    void launchIsComparedWithCInItsOwnProcess() throws IOException {
        assertLine("| SAXPY of 256 | 17 | 1.00 ±0% | 1.00 ±0% | 5.00 ±0% | 5.00 ±0% |");
        assertLine("| Launches on JNA: JCuda's time | 6 of 6 |"
                + " `cuLaunchKernel` with 4 parameters, JDK 17 | 0.20 | met |");
    }

    @Test
    void facadesUploadsBackToBackHaveARowOfTheirOwn() throws IOException {
        assertTrue(report(samples()).contains("| The facade's uploads back to back: 1.1 of JCuda's time | 32 of 32 |"));
    }

    @Test
    void chartHasALineForEachContenderAndDirection() throws Exception {
        report(samples());

        assertEquals(
                10,
                DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("bandwidth.svg").toFile())
                        .getElementsByTagName("polyline")
                        .getLength());
    }

    @Test
    void gapInTheSamplesIsNamed() {
        List<Sample> some = samples().stream()
                .filter(sample -> !sample.work().equals(Work.PRODUCT))
                .toList();

        String message =
                assertThrows(IllegalArgumentException.class, () -> report(some)).getMessage();

        assertTrue(message.contains("no sample of " + Work.PRODUCT), message);
    }

    private void assertLine(String line) throws IOException {
        String report = report(samples());
        assertTrue(report.lines().anyMatch(line::equals), report);
    }

    private String report(List<Sample> samples) throws IOException {
        Path file = Files.write(
                folder.resolve("samples.csv"),
                samples.stream().map(Sample::toLine).toList());
        Report.main(new String[] {file.toString()});
        return Files.readString(folder.resolve("report.md"));
    }

    /** Ours are as fast as C and the others five times slower, in rounds that run at 90, 100 and 110%. */
    private static List<Sample> samples() {
        List<Sample> samples = new ArrayList<>();
        int fork = 0;
        for (double speed : new double[] {45, 50, 55}) {
            for (int jdk : new int[] {17, 25}) {
                for (Lineup lineup : Lineup.all()) {
                    fork++;
                    samples.add(sample(Work.FIRST_CALL, Api.LEGACY, jdk, fork, speed));
                    samples.add(sample(Work.FIRST_CALL, Api.UPSTREAM, jdk, fork, speed));
                    for (Trial trial : lineup.trials()) {
                        for (Api api : trial.apis()) {
                            samples.add(sample(trial.work(), api, jdk, fork, speed));
                        }
                    }
                }
            }
        }
        return samples;
    }

    private static Sample sample(Work work, Api api, int jdk, int fork, double speed) {
        boolean odd = work.equals(ODD_ONE) && api == Api.FACADE && jdk == 25;
        double slowness = odd ? 2 : api == Api.UPSTREAM || api == Api.JAVACPP ? 5 : 1;
        double cores = api == Api.UPSTREAM ? 1 : 4;
        return new Sample(work, api, jdk, fork, new Figures(Math.max(work.bytes(), 1000) / speed * slowness, cores, 0));
    }
}
