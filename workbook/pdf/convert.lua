-- A JSON list of texts in, and a line of JSON out for each, as soon as it is ready:
-- Markdown to HTML, or formulas to MathML.
local kind = arg[1]
-- Each extension slows the reader, so it is on only for a text that has its sign.
local extensions = {
  { name = "pipe_tables", signs = { "|" } },
  { name = "strikeout+subscript", signs = { "~" } },
  { name = "task_lists", signs = { "%[[%sxX]+%]" } },
  { name = "autolink_bare_uris", signs = { "://", "www%.", "@" } },
}
local options = pandoc.WriterOptions({ html_math_method = "mathml", wrap_text = "none" })

-- JupyterLab's stand-in for a formula counts as punctuation, so 2*$x$ opens no emphasis.
local function with_punctuation(text)
  return (text:gsub("\u{E000}", "⸢\u{E000}"):gsub("\u{E001}", "\u{E001}⸣"))
end

local function without_punctuation(text)
  return (text:gsub("⸢\u{E000}", "\u{E000}"):gsub("\u{E001}⸣", "\u{E001}"))
end

local function text_of(inline)
  return inline and pandoc.utils.stringify(inline) or ""
end

-- To JupyterLab ~this~ is struck out, but not if a tilde has a word outside it and
-- punctuation inside, as in "(~5%) or (~6%)".
local function single_tildes(inlines)
  local read = pandoc.Inlines({})
  for index, inline in ipairs(inlines) do
    if inline.tag ~= "Subscript" then
      read:insert(inline)
    else
      local inside = text_of(inline):gsub("⸢", "("):gsub("⸣", ")")
      local opens = not (text_of(inlines[index - 1]):match("%w$") and inside:match("^%p"))
      local closes = not (inside:match("%p$") and text_of(inlines[index + 1]):match("^%w"))
      if opens and closes then
        read:insert(pandoc.Strikeout(inline.content))
      else
        read:extend({ pandoc.Str("~") }):extend(inline.content):insert(pandoc.Str("~"))
      end
    end
  end
  return read
end

-- Typst does the highlighting.
local function plain_code(block)
  return pandoc.CodeBlock(block.text, { lang = block.classes[1] or "" })
end

local function flavour_of(text)
  local flavour = "commonmark"
  for _, extension in ipairs(extensions) do
    if pandoc.List(extension.signs):find_if(function(sign) return text:find(sign) end) then
      flavour = flavour .. "+" .. extension.name
    end
  end
  return flavour
end

local function markdown(text)
  local document = pandoc.read(with_punctuation(text) .. "\n", flavour_of(text))
  local filter = { CodeBlock = plain_code, Inlines = text:find("~") and single_tildes or nil }
  return without_punctuation(pandoc.write(document:walk(filter), "html", options))
end

local function written(formulas)
  local blocks = formulas:map(function(tex)
    return pandoc.Plain({ pandoc.Math("InlineMath", tex) })
  end)
  return pandoc.log.silence(function()
    return pandoc.write(pandoc.Pandoc(blocks), "html", options)
  end)
end

-- Many in one go is quicker, but only one at a time ties each complaint to its formula.
local function mathml(formulas)
  local complaints, html = written(formulas)
  local answers = pandoc.List()
  if #complaints == 0 then
    for math in html:gmatch("<math.-</math>") do
      answers:insert(math)
    end
    assert(#answers == #formulas, "a formula was lost")
    return answers
  end
  return formulas:map(function(tex)
    complaints, html = written(pandoc.List({ tex }))
    return #complaints > 0 and pandoc.json.encode(complaints[1]) or html
  end)
end

local function converted(texts)
  return kind == "markdown" and texts:map(markdown) or mathml(texts)
end

-- Pandoc's first conversion and first full garbage collection are slow. This brings both on
-- before the input comes.
converted(pandoc.List({ "\\frac{x^2}{\\alpha} \\le \\text{*a*}" }))
for _ = 1, 30 do
  pandoc.read("x", "commonmark+pipe_tables")
end
local texts = pandoc.json.decode(io.read("a"), false)
local at_once = kind == "markdown" and 1 or 20
for first = 1, #texts, at_once do
  local batch = table.move(texts, first, first + at_once - 1, 1, pandoc.List())
  for _, answer in ipairs(converted(batch)) do
    io.write(pandoc.json.encode(answer), "\n")
  end
  io.flush()
end
