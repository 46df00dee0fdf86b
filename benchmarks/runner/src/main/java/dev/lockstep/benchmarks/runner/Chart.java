package dev.lockstep.benchmarks.runner;

import java.util.List;
import java.util.Locale;

/** A pair of bars for each workload, scaled so that the best peer is 1. It brings its own background, light or dark. */
record Chart(List<Ratio> ratios) {
    private static final int WIDTH = 780;
    private static final int LEFT = 160;
    private static final int PLOT = 470;
    private static final int TOP = 72;
    private static final int ROW = 56;

    private static final String STYLE = """
            <style>
              svg { font: 13px system-ui, sans-serif; }
              .back { fill: #ffffff; } text { fill: #1f2328; } .quiet { fill: #59636e; }
              .ours { fill: #2f7de1; } .peer { fill: #9aa4af; } line { stroke: #1f2328; stroke-width: 2; }
              .goal { stroke-dasharray: 3 2; }
              @media (prefers-color-scheme: dark) {
                .back { fill: #0d1117; } text { fill: #e6edf3; } .quiet { fill: #9ea7b3; }
                .peer { fill: #6e7681; } line { stroke: #e6edf3; }
              }
            </style>
            """;

    String svg() {
        int height = TOP + ROW * ratios.size();
        var svg = new StringBuilder(format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
                <title>Lockstep's rate as a multiple of the best peer's</title>
                %3$s<rect class="back" width="%1$d" height="%2$d" rx="6"/>
                <text x="16" y="26" font-size="15" font-weight="600">Lockstep's rate as a multiple of the best peer's</text>
                <rect class="ours" x="16" y="39" width="12" height="12"/><text x="34" y="50">Lockstep</text>
                <rect class="peer" x="116" y="39" width="12" height="12"/><text x="134" y="50">best peer</text>
                <line x1="222" x2="222" y1="38" y2="52"/><text x="230" y="50">must reach</text>
                <line class="goal" x1="326" x2="326" y1="38" y2="52"/><text x="334" y="50">goal</text>
                """, WIDTH, height, STYLE));
        double unit = PLOT
                / ratios.stream()
                        .mapToDouble(ratio -> Math.max(ratio.times(), ratio.goal()))
                        .max()
                        .orElseThrow();
        for (int i = 0; i < ratios.size(); i++) {
            svg.append(row(ratios.get(i), TOP + i * ROW, unit));
        }
        return svg.append("</svg>\n").toString();
    }

    private static String row(Ratio ratio, int top, double unit) {
        return format("<g transform=\"translate(%d %d)\">\n", LEFT, top)
                + format("<text x=\"-10\" y=\"15\" text-anchor=\"end\">%s</text>\n", ratio.workload())
                + format("<rect class=\"ours\" width=\"%.1f\" height=\"20\"/>\n", ratio.times() * unit)
                + format("<line x1=\"%1$.1f\" x2=\"%1$.1f\" y1=\"-3\" y2=\"23\"/>\n", ratio.bar() * unit)
                + format(
                        "<line class=\"goal\" x1=\"%1$.1f\" x2=\"%1$.1f\" y1=\"-3\" y2=\"23\"/>\n", ratio.goal() * unit)
                + format(
                        "<text x=\"%.1f\" y=\"15\"><tspan font-weight=\"600\">%.1f×</tspan>, %,.0f/s</text>\n",
                        Math.max(ratio.times(), ratio.goal()) * unit + 8, ratio.times(), ratio.rate())
                + format("<rect class=\"peer\" y=\"25\" width=\"%.1f\" height=\"14\"/>\n", unit)
                + format(
                        "<text class=\"quiet\" x=\"%.1f\" y=\"37\">%s, %,.0f/s</text>\n</g>\n",
                        unit + 8, ratio.peer(), ratio.peerRate());
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
