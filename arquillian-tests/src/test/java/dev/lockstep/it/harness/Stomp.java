package dev.lockstep.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;

/** Just enough of a STOMP client. Each call gives the broker's answering frame, as text. */
public final class Stomp implements AutoCloseable {
    private final Socket socket;

    Stomp(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) Await.PATIENCE.toMillis());
    }

    public String login(String user, String password) {
        return frame(
                "CONNECT",
                Map.of("accept-version", "1.2", "host", "localhost", "login", user, "passcode", password),
                "");
    }

    public String send(String queue, String body, Map<String, String> properties) {
        var headers = new HashMap<>(properties);
        headers.putAll(Map.of("destination", queue, "persistent", "true", "receipt", "sent"));
        return frame("SEND", headers, body);
    }

    public String receive(String queue) {
        return frame("SUBSCRIBE", Map.of("destination", queue, "id", queue), "");
    }

    public String frame(String command, Map<String, String> headers, String body) {
        var frame = new StringBuilder(command + "\n");
        headers.forEach((name, value) -> frame.append(name + ":" + value + "\n"));
        return Unchecked.get(() -> {
            socket.getOutputStream().write((frame + "\n" + body + "\0").getBytes(UTF_8));
            var answer = new ByteArrayOutputStream();
            for (int next; (next = socket.getInputStream().read()) > 0; ) {
                answer.write(next);
            }
            return answer.toString(UTF_8).stripLeading();
        });
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
