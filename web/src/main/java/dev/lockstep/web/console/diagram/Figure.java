package dev.lockstep.web.console.diagram;

/**
 * A measured piece of the picture. The flow comes in at the top of its axis and leaves at the bottom. It draws nothing
 * outside its measures, so figures that are set apart cannot overlap.
 *
 * @param left how far it reaches to the left of its axis
 * @param flowsOn false if it ends the flow, as {@code throw} does
 */
record Figure(int left, int right, int height, boolean flowsOn, Drawing drawing) {
    static final Figure EMPTY = new Figure(0, 0, 0, true, (canvas, x, y) -> {});

    interface Drawing {
        void draw(Canvas canvas, int x, int y);
    }

    int width() {
        return left + right;
    }

    void draw(Canvas canvas, int axis, int top) {
        drawing.draw(canvas, axis, top);
    }

    Figure ending() {
        return new Figure(left, right, height, false, drawing);
    }
}
