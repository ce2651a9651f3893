package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.gpu.Transfer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Bandwidth against size as an SVG image, with a panel for each direction and a bar for the range of the forks. */
final class Chart {
    private static final int PANEL_WIDTH = 440;
    private static final int HEIGHT = 360;
    private static final int LEFT = 44;
    private static final int RIGHT = PANEL_WIDTH - 26;
    private static final int TOP = 40;
    private static final int BOTTOM = HEIGHT - 66;
    private static final int GRID_STEP = 10;

    private static final List<Integer> SIZES =
            Setting.ALL_CORES.sizes().stream().filter(bytes -> bytes >= 4096).toList();

    private final Results results;
    private final int jdk;
    private final double ceiling;
    private final StringBuilder svg = new StringBuilder();

    private Chart(Results results) {
        this.results = results;
        this.jdk = Collections.max(results.jdks());
        double fastest = results.samples().stream()
                .filter(sample -> sample.work().kind() == Work.Kind.COPY)
                .mapToDouble(sample ->
                        (double) sample.work().bytes() / sample.figures().nanos())
                .max()
                .orElseThrow();
        this.ceiling = Math.ceil(fastest / GRID_STEP) * GRID_STEP;
    }

    /** Draws the figures of the newest JDK. */
    static String draw(Results results) {
        Chart chart = new Chart(results);
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='11'>",
                2 * PANEL_WIDTH, HEIGHT);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.panel(Transfer.UPLOAD, "To the device", 0);
        chart.panel(Transfer.DOWNLOAD, "From the device", PANEL_WIDTH);
        chart.legend();
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private void panel(Transfer transfer, String title, int offset) {
        add("<g transform='translate(%d)'>", offset);
        add("<text x='%d' y='22' font-size='14'>%s, GB/s, JDK %d</text>", LEFT, title, jdk);
        for (int rate = 0; rate <= ceiling; rate += GRID_STEP) {
            add("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y(rate), RIGHT);
            add("<text x='%d' y='%.1f' text-anchor='end'>%d</text>", LEFT - 6, y(rate) + 4, rate);
        }
        for (int bytes : SIZES) {
            add("<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x(bytes), BOTTOM + 18, Work.size(bytes));
        }
        for (Api api : Api.values()) {
            line(transfer, api);
        }
        add("</g>");
    }

    private void line(Transfer transfer, Api api) {
        StringJoiner points = new StringJoiner(" ");
        for (int bytes : SIZES) {
            Spread rate = results.gigabytesPerSecond(Work.copy(Setting.ALL_CORES, transfer, bytes), api, jdk);
            points.add(String.format(Locale.ROOT, "%.1f,%.1f", x(bytes), y(rate.median())));
            add("<path d='M%.1f %.1fV%.1f' stroke='%s'/>", x(bytes), y(rate.least()), y(rate.most()), colour(api));
        }
        add("<polyline points='%s' %s/>", points, stroke(api));
    }

    private void legend() {
        int left = LEFT;
        for (Api api : Api.values()) {
            String title = api == Api.C ? "C, pinned memory" : api.title();
            add("<path d='M%d %dh28' %s/>", left, HEIGHT - 20, stroke(api));
            add("<text x='%d' y='%d' font-size='13'>%s</text>", left + 34, HEIGHT - 16, title);
            left += 150;
        }
    }

    private static String stroke(Api api) {
        String dashes = api == Api.FACADE || api == Api.C ? "5 3" : "none";
        return "fill='none' stroke='" + colour(api) + "' stroke-width='2' stroke-dasharray='" + dashes + "'";
    }

    private static String colour(Api api) {
        return switch (api) {
            case LEGACY -> "#0072b2";
            case FACADE -> "#56b4e9";
            case UPSTREAM -> "#d55e00";
            case JAVACPP -> "#009e73";
            case C -> "#555555";
        };
    }

    private static double x(int bytes) {
        double first = SIZES.get(0);
        return LEFT + (RIGHT - LEFT) * Math.log(bytes / first) / Math.log(SIZES.get(SIZES.size() - 1) / first);
    }

    private double y(double rate) {
        return BOTTOM - (BOTTOM - TOP) * rate / ceiling;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the module's only use of its library.
    private void add(String element, Object... values) {
        svg.append(String.format(Locale.ROOT, element, values)).append('\n');
    }
}
