package io.gale.examples.benchmark.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A class such as users register with Kryo, and leave to its field serializer. */
public final class Order {
    private long id;
    private String customer = "";
    private double total;
    private boolean express;
    private final List<String> items = new ArrayList<>();

    static Order random(Random random) {
        Order order = new Order();
        order.id = random.nextLong();
        order.customer = "customer-" + random.nextInt(100_000);
        order.total = random.nextInt(100_000) / 100.0;
        order.express = random.nextBoolean();
        random.ints(3, 0, 10_000).forEach(item -> order.items.add("item-" + item));
        return order;
    }

    long digest() {
        return id + customer.length() + (long) total + (express ? 1 : 0) + items.size();
    }
}
