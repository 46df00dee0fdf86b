package dev.lockstep.web.console.diagram;

import java.util.List;

/** The ways in which figures are put together. None of them knows the language. */
final class Layouts {
    static final int GAP = 22;
    static final int PADDING = 16;

    /** One of the ways through a fork. */
    record Lane(Figure figure, String style) {}

    private Layouts() {}

    static Figure column(Figure... figures) {
        return column(List.of(figures));
    }

    static Figure column(List<Figure> figures) {
        List<Figure> all = figures.stream().filter(each -> each.height() > 0).toList();
        if (all.isEmpty()) {
            return Figure.EMPTY;
        }
        return new Figure(
                all.stream().mapToInt(Figure::left).max().orElse(0),
                all.stream().mapToInt(Figure::right).max().orElse(0),
                all.stream().mapToInt(each -> each.height() + GAP).sum() - GAP,
                all.get(all.size() - 1).flowsOn(),
                (canvas, x, y) -> {
                    int top = y;
                    boolean reached = false;
                    for (Figure figure : all) {
                        if (reached) {
                            canvas.arrow("", x, top - GAP, x, top);
                        }
                        figure.draw(canvas, x, top);
                        reached = figure.flowsOn();
                        top += figure.height() + GAP;
                    }
                });
    }

    /**
     * Lanes side by side, which part beneath the head and meet again. Few lanes are centred. Of many, the first stays
     * beneath the head, so that a wide picture reads from its left edge.
     */
    static Figure fork(Figure head, List<Lane> lanes) {
        if (lanes.isEmpty()) {
            return head;
        }
        int[] axes = new int[lanes.size()];
        for (int i = 1; i < axes.length; i++) {
            axes[i] = axes[i - 1]
                    + lanes.get(i - 1).figure().right()
                    + GAP
                    + lanes.get(i).figure().left();
        }
        int last = axes.length - 1;
        int axis = last > 2 || !lanes.get(last).style().isEmpty() ? 0 : last == 2 ? axes[1] : axes[last] / 2;
        int above = head.height() + (head.height() == 0 ? 0 : 2 * PADDING + 4);
        int tallest =
                lanes.stream().mapToInt(lane -> lane.figure().height()).max().orElse(0);
        int height = above + tallest + PADDING + 8;
        return new Figure(
                Math.max(head.left(), axis + lanes.get(0).figure().left()),
                Math.max(
                        head.right(),
                        axes[last] - axis + lanes.get(last).figure().right()),
                height,
                lanes.stream().anyMatch(lane -> lane.figure().flowsOn()),
                (canvas, x, y) -> {
                    head.draw(canvas, x, y);
                    int parting = y + head.height() + PADDING;
                    int meeting = y + above + tallest + PADDING;
                    for (int i = 0; i < axes.length; i++) {
                        Figure lane = lanes.get(i).figure();
                        String style = lanes.get(i).style();
                        int at = x - axis + axes[i];
                        if (above > 0) {
                            canvas.arrow(style, x, y + head.height(), x, parting, at, parting, at, y + above);
                        }
                        lane.draw(canvas, at, y + above);
                        if (lane.flowsOn()) {
                            canvas.line(style, at, y + above + lane.height(), at, meeting, x, meeting, x, y + height);
                        }
                    }
                });
    }

    /** A way back from the foot of the body to the side of what it begins with. */
    static Figure loop(Figure body) {
        int left = body.left() + GAP;
        int height = body.height() + PADDING;
        return new Figure(left + 2, body.right(), height + 4, true, (canvas, x, y) -> {
            body.draw(canvas, x, y);
            int port = y + Boxes.PORT;
            canvas.line("", x, y + body.height(), x, y + height + 4);
            if (body.flowsOn()) {
                canvas.arrow(
                        "",
                        x,
                        y + body.height(),
                        x,
                        y + height,
                        x - left,
                        y + height,
                        x - left,
                        port,
                        x - Boxes.HALF,
                        port);
            }
        });
    }

    /** The lines that come in and go out cross the frame. */
    static Figure frame(String style, Figure inside) {
        int left = inside.left() + PADDING;
        int right = inside.right() + PADDING;
        int height = inside.height() + 2 * PADDING;
        return new Figure(left, right, height, inside.flowsOn(), (canvas, x, y) -> {
            canvas.frame(style, x - left, y, left + right, height);
            canvas.line("", x, y, x, y + PADDING);
            inside.draw(canvas, x, y + PADDING);
            if (inside.flowsOn()) {
                canvas.line("", x, y + height - PADDING, x, y + height);
            }
        });
    }

    /** What is not in the flow, such as an undo, hangs to the right of it. */
    static Figure aside(Figure main, Figure side) {
        int offset = main.right() + GAP + side.left();
        int top = Boxes.PORT + GAP;
        int height = Math.max(main.height(), top + side.height());
        return new Figure(main.left(), offset + side.right(), height, main.flowsOn(), (canvas, x, y) -> {
            main.draw(canvas, x, y);
            canvas.arrow("dashed", x, y + Boxes.PORT, x + offset, y + Boxes.PORT, x + offset, y + top);
            side.draw(canvas, x + offset, y + top);
            if (main.flowsOn()) {
                canvas.line("", x, y + main.height(), x, y + height);
            }
        });
    }
}
