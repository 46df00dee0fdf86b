@import dev.lockstep.runtime.overview.Activity.Bucket
@import dev.lockstep.web.console.pages.Show
@param java.util.List<Bucket> buckets
@param boolean day
!{long most = buckets.stream().mapToLong(b -> Math.max(b.starts(), Math.max(b.ends(), b.faults()))).max().orElse(0);}
!{String[] tones = {"info", "ok", "bad"};}
<section class="card">
  <header>
    <h2>Throughput</h2>
    <p class="legend">
      <span class="info">${Show.number(buckets.stream().mapToLong(Bucket::starts).sum())} started</span>
      <span class="ok">${Show.number(buckets.stream().mapToLong(Bucket::ends).sum())} ended</span>
      <span class="bad">${Show.number(buckets.stream().mapToLong(Bucket::faults).sum())} faulted</span>
    </p>
    <nav class="switch" aria-label="Span of time">
      <a href="/console" aria-current="${day ? null : "page"}">Hour</a>
      <a href="/console?span=day" aria-current="${day ? "page" : null}">Day</a>
    </nav>
  </header>
  <figure class="body chart">
    <p class="hint">@if(most == 0)Nothing has happened in this time.@else${Show.number(most)} ${day ? "in half an hour" : "a minute"}@endif</p>
    <svg viewBox="0 0 ${buckets.size() * 16} 100" preserveAspectRatio="none" role="img" aria-label="Instances started, ended and faulted over time">
      @for(int i = 0; i < buckets.size(); i++)
        !{Bucket bucket = buckets.get(i);}
        !{long[] numbers = {bucket.starts(), bucket.ends(), bucket.faults()};}
        <g>
          <title>${Show.time(bucket.from())}: ${Show.number(numbers[0])} started, ${Show.number(numbers[1])} ended, ${Show.number(numbers[2])} faulted</title>
          <rect class="slot" x="${i * 16}" width="16" height="100"/>
          @for(int k = 0; k < 3; k++)
            @if(numbers[k] > 0)
              !{long height = Math.max(2, numbers[k] * 100 / most);}
              <rect class="${tones[k]}" x="${i * 16 + 2 + k * 4}" y="${100 - height}" width="3.6" height="${height}"/>
            @endif
          @endfor
        </g>
      @endfor
    </svg>
    <figcaption class="hint"><span>${day ? "24 hours" : "An hour"} ago</span><span>${day ? "12 hours" : "30 minutes"} ago</span><span>Now (can lag the tiles)</span></figcaption>
  </figure>
</section>
