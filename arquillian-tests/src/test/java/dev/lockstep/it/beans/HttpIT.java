package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Partner;
import dev.lockstep.it.harness.Partner.Reply;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class HttpIT extends BeanTest {
    private final String path = "/" + tag;

    @Test
    void aRetriedCallKeepsItsKeyAndCarriesASecretThatIsShownNowhere() {
        partner.on(path, new Reply(503, "busy"), new Reply(201, Map.of("charged", new BigDecimal("59.970"))));

        Answer instance = completed("""
                - http: partner
                  method: POST
                  path: /${tag}
                  query: {note: a & b}
                  body: {amount: 59.970}
                  retry: {attempts: 2, delay: 1ms, error: http.status.503}
                  into: a""");

        assertThat(instance.at("variables.a.status")).isEqualTo(201L);
        assertThat(instance.at("variables.a.body.charged")).isEqualTo(new BigDecimal("59.970"));
        List<Partner.Request> requests = partner.requests(path);
        assertThat(requests).hasSize(2).allSatisfy(request -> {
            assertThat(request.body()).isEqualTo("{\"amount\":59.970}");
            assertThat(request.query()).isEqualTo("note=a%20%26%20b");
            assertThat(request.header("X-Api-Key")).isEqualTo(Partner.API_KEY);
            assertThat(request.header("Idempotency-Key"))
                    .isNotBlank()
                    .isEqualTo(requests.get(0).header("Idempotency-Key"));
        });
        assertThat(instance.body() + server.log()).doesNotContain(Partner.API_KEY);
    }

    @Test
    void aRefusalIsNotUndone() {
        partner.on(path, new Reply(402, Map.of("reason", "no funds")));

        assertThat(logsOfACharge("30s")).containsExactly("http.status.402");
    }

    @Test
    void aLostAnswerIsUndone() {
        partner.on(path, Reply.HANG_UP);

        assertThat(logsOfACharge("30s")).containsExactly("http.failed", "refunded");
        assertThat(partner.requests(path)).hasSize(1);
    }

    @Test
    void aLateAnswerIsUndone() {
        CountDownLatch over = new CountDownLatch(1);
        partner.on(path, request -> {
            over.await();
            return new Reply(200, "charged");
        });

        assertThat(logsOfACharge("500ms")).containsExactly("timeout", "refunded");
        over.countDown();
    }

    @Test
    void aPathFromDataCannotClimb() {
        Answer instance = faulted("""
                - set: {a: "x/%2e%2e/${tag}"}
                - {http: partner, path: "/${a}"}""", "http.failed");

        assertThat(instance.text("error.message")).contains("could leave the endpoint's base URL");
    }

    private List<String> logsOfACharge(String timeout) {
        return rest.logs(completed("""
                - try:
                    - {http: partner, method: POST, path: "/${tag}", body: charge, timeout: %s, undo: [log: refunded]}
                  catch:
                    - {as: e, steps: [log: "${e.type}", compensate: true]}""".formatted(timeout)).id());
    }
}
