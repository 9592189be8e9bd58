<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja" sourcelanguage="en">
<context>
<name>Readroom</name>
<message>
<source>"{typed}" was read as "{word}".</source>
<translation>「{typed}」を「{word}」と解釈しました。</translation>
</message>
<message>
<source>&amp;File</source>
<translation>ファイル(&amp;F)</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>ヘルプ(&amp;H)</translation>
</message>
<message>
<source>&amp;Item</source>
<translation>項目(&amp;I)</translation>
</message>
<message>
<source>&amp;View</source>
<translation>表示(&amp;V)</translation>
</message>
<message>
<source>'{relation}' is not a temporal relation.</source>
<translation>「{relation}」は時間関係ではありません。</translation>
</message>
<message>
<source>(nothing)</source>
<translation>（なし）</translation>
</message>
<message>
<source>03/04 means</source>
<translation>03/04 の読み方</translation>
</message>
<message>
<source>3 April</source>
<translation>4月3日</translation>
</message>
<message>
<source>&lt;{tag}&gt; was taken to group the text, and is no entity</source>
<translation>&lt;{tag}&gt; はテキストのまとまりとみなし、エンティティにはしませんでした</translation>
</message>
<message>
<source>A backup cannot replace a workspace that is in use, or one of its files.</source>
<translation>使用中のワークスペースやその関連ファイルを、バックアップで上書きすることはできません。</translation>
</message>
<message>
<source>A column cannot be the {role}. The roles are {roles}.</source>
<translation>列に {role} という役割は指定できません。指定できるのは {roles} です。</translation>
</message>
<message>
<source>A dictionary needs a header row with the column term, and one of code, name and label.</source>
<translation>辞書には見出し行が必要です。term の列と、code、name、label のいずれかの列を含めてください。</translation>
</message>
<message>
<source>A document's id holds a character that the format cannot</source>
<translation>文書の ID に、この形式では保存できない文字があります</translation>
</message>
<message>
<source>A field is not filled in.</source>
<translation>未記入の欄があります。</translation>
</message>
<message>
<source>A field of the template was left unfilled: {fields}.</source>
<translation>テンプレートの欄が未記入です: {fields}。</translation>
</message>
<message>
<source>A film could not be read, so this draft is not of the whole study.</source>
<translation>読み込めない画像があるため、この下書きは検査全体を反映していません。</translation>
</message>
<message>
<source>A film of this study is not on the screen. {cause}</source>
<translation>この検査の画像に、表示されていないものがあります。{cause}</translation>
</message>
<message>
<source>A film was left out, because a rejection note in the study withdraws it.</source>
<translation>検査内の取り消し記録（リジェクションノート）の対象となっている画像を除外しました。</translation>
</message>
<message>
<source>A finding that has resolved is absent.</source>
<translation>消失した所見は「なし」として扱います。</translation>
</message>
<message>
<source>A flag can be dismissed only with a reason.</source>
<translation>指摘を却下するには理由が必要です。</translation>
</message>
<message>
<source>A grade passes if any ticked line allows it. Write a band as 41-51, &gt;=52 or &lt;=40.</source>
<translation>チェックした行のいずれかに合えば、その重症度を認めます。範囲は 41-51、&gt;=52、&lt;=40 のように書きます。</translation>
</message>
<message>
<source>A label's first attribute is its modality: it has the digit keys, and a model learns it.</source>
<translation>ラベルの最初の属性がモダリティになります。数字キーで設定でき、モデルの学習対象になります。</translation>
</message>
<message>
<source>A later version has replaced this report.</source>
<translation>このレポートは新しい版に置き換えられました。</translation>
</message>
<message>
<source>A later version has replaced this report. Its score no longer counts, but its review stays on record.</source>
<translation>この報告は新しい版に置き換えられました。点数は集計されませんが、レビューは記録に残ります。</translation>
</message>
<message>
<source>A new entity starts with</source>
<translation>初期値</translation>
</message>
<message>
<source>A new model reads only what is added or run again. Other guidelines apply at once.</source>
<translation>モデルの変更は、追加・再実行した項目にのみ適用されます。ガイドラインの変更はすぐに反映されます。</translation>
</message>
<message>
<source>A or B takes that annotator's version. Space takes only this, and Del drops it.</source>
<translation>A または B でそのアノテーターの版を採用します。Space はこれだけを採用し、Del は削除します。</translation>
</message>
<message>
<source>A pack is being trained or scored.</source>
<translation>モデルパックの学習または評価を実行中です。</translation>
</message>
<message>
<source>A quotation mark is not closed, or the file is cut short.</source>
<translation>引用符が閉じられていないか、ファイルが途中で切れています。</translation>
</message>
<message>
<source>A raw FOR PROCESSING image was left out, because the study has a film that is for reading.</source>
<translation>読影用の画像があるため、未処理（FOR PROCESSING）の画像を除外しました。</translation>
</message>
<message>
<source>A reference must be an echo report in English.</source>
<translation>参照には英語の心エコーレポートを指定してください。</translation>
</message>
<message>
<source>A reference must be an echo report.</source>
<translation>参照には心エコーレポートを指定してください。</translation>
</message>
<message>
<source>A rejection note withdraws every film of the study.</source>
<translation>この検査の画像は、取り消し記録（リジェクションノート）ですべて取り消されています。</translation>
</message>
<message>
<source>A report on this study has already been imported.</source>
<translation>この検査の報告はすでに取り込まれています。</translation>
</message>
<message>
<source>A review needs the reviewer's name.</source>
<translation>レビュー担当者の名前が必要です。</translation>
</message>
<message>
<source>A rounding or a synonym costs as much as a gross error.</source>
<translation>数値の丸めや同義語も、重大な誤りと同じだけ減点されます。</translation>
</message>
<message>
<source>A scheme needs a label.</source>
<translation>ラベルが1つ以上必要です。</translation>
</message>
<message>
<source>A scheme.toml or brat's annotation.conf…</source>
<translation>scheme.toml または brat の annotation.conf…</translation>
</message>
<message>
<source>A side is compared with itself.</source>
<translation>同じ側どうしを比較しています。</translation>
</message>
<message>
<source>Abbreviation</source>
<translation>略語</translation>
</message>
<message>
<source>Abdominal</source>
<translation>腹部</translation>
</message>
<message>
<source>Abnormal</source>
<translation>異常</translation>
</message>
<message>
<source>About Readroom</source>
<translation>Readroom について</translation>
</message>
<message>
<source>Above the carina</source>
<translation>気管分岐部より上</translation>
</message>
<message>
<source>Abscess</source>
<translation>膿瘍</translation>
</message>
<message>
<source>Absent</source>
<translation>なし</translation>
</message>
<message>
<source>Accept</source>
<translation>承認</translation>
</message>
<message>
<source>Accept the flag</source>
<translation>指摘を承認</translation>
</message>
<message>
<source>Accepted</source>
<translation>承認済み</translation>
</message>
<message>
<source>Accession</source>
<translation>受付番号</translation>
</message>
<message>
<source>Accession number</source>
<translation>アクセッション番号</translation>
</message>
<message>
<source>Accession {number}</source>
<translation>受付番号 {number}</translation>
</message>
<message>
<source>Action taken</source>
<translation>対応</translation>
</message>
<message>
<source>Active tuberculosis</source>
<translation>活動性結核</translation>
</message>
<message>
<source>Acute respiratory distress syndrome</source>
<translation>急性呼吸窮迫症候群</translation>
</message>
<message>
<source>Add</source>
<translation>追加</translation>
</message>
<message>
<source>Add a label</source>
<translation>ラベルを追加</translation>
</message>
<message>
<source>Add a relation</source>
<translation>関係を追加</translation>
</message>
<message>
<source>Add an attribute</source>
<translation>属性を追加</translation>
</message>
<message>
<source>Add findings</source>
<translation>所見を追加</translation>
</message>
<message>
<source>Add findings (F2), such as: sm L eff, RLL consol new</source>
<translation>所見を追加 (F2)。例: sm L eff, RLL consol new</translation>
</message>
<message>
<source>Add findings in shorthand</source>
<translation>略語で所見を追加</translation>
</message>
<message>
<source>Add to impression (F7)</source>
<translation>診断に追加 (F7)</translation>
</message>
<message>
<source>Addendum</source>
<translation>追記</translation>
</message>
<message>
<source>Addendum: {reason}. The report that {name} signed on {time} stands until you sign this.</source>
<translation>追記: {reason}。これに署名するまでは、{name} が {time} に署名したレポートが有効です。</translation>
</message>
<message>
<source>Addendum…</source>
<translation>追記…</translation>
</message>
<message>
<source>Adequate</source>
<translation>可</translation>
</message>
<message>
<source>Adjudicate</source>
<translation>不一致を裁定</translation>
</message>
<message>
<source>After</source>
<translation>後の文脈</translation>
</message>
<message>
<source>After it</source>
<translation>それ以後</translation>
</message>
<message>
<source>Against the machine's measurements</source>
<translation>装置の計測値との不一致</translation>
</message>
<message>
<source>Age</source>
<translation>年齢</translation>
</message>
<message>
<source>Age {years}</source>
<translation>{years} 歳</translation>
</message>
<message>
<source>Agreement</source>
<translation>一致度</translation>
</message>
<message>
<source>Agreement with over-reads</source>
<translation>二次読影との一致</translation>
</message>
<message>
<source>Airway narrowing</source>
<translation>気道狭窄</translation>
</message>
<message>
<source>Akinesis</source>
<translation>無収縮</translation>
</message>
<message>
<source>All</source>
<translation>すべて</translation>
</message>
<message>
<source>All arcs</source>
<translation>全関係を表示</translation>
</message>
<message>
<source>All are settled. Enter marks the text as reviewed.</source>
<translation>すべて裁定しました。Enter でレビュー完了にします。</translation>
</message>
<message>
<source>All dates</source>
<translation>全期間</translation>
</message>
<message>
<source>All decided</source>
<translation>すべて判定済み</translation>
</message>
<message>
<source>All files</source>
<translation>すべてのファイル</translation>
</message>
<message>
<source>All findings</source>
<translation>すべての所見</translation>
</message>
<message>
<source>All in the list</source>
<translation>一覧全体</translation>
</message>
<message>
<source>Already in the folder, and left as they are: {count:,}.</source>
<translation>フォルダーにすでにあるため、そのままにしました: {count:,}件。</translation>
</message>
<message>
<source>Also CSV tables of reports, studies, flags and measurements</source>
<translation>レポート・検査・指摘・計測値の CSV も出力する</translation>
</message>
<message>
<source>Also undated</source>
<translation>日付なし</translation>
</message>
<message>
<source>Also {date}</source>
<translation>他 {date}</translation>
</message>
<message>
<source>Alveolar</source>
<translation>肺胞性</translation>
</message>
<message>
<source>Amber is under the mean, and blue over it. Reports are in brackets.</source>
<translation>橙は全読影医の平均未満、青は平均以上です。括弧内はレポート件数です。</translation>
</message>
<message>
<source>Amended</source>
<translation>改訂済み</translation>
</message>
<message>
<source>Amended by {name}, {time}</source>
<translation>{name} が改訂（{time}）</translation>
</message>
<message>
<source>An EchoGraph report lacks the key {key}.</source>
<translation>EchoGraph のレポートにキー {key} がありません。</translation>
</message>
<message>
<source>An addendum needs a reason.</source>
<translation>追記には理由が必要です。</translation>
</message>
<message>
<source>An entity cannot be related to itself.</source>
<translation>同じエンティティどうしは関係付けできません。</translation>
</message>
<message>
<source>An entity needs some of the document's text.</source>
<translation>エンティティには本文の文字が必要です。</translation>
</message>
<message>
<source>An import has corrected a detail since this was signed. An addendum issues the correction.</source>
<translation>署名後のインポートで情報が訂正されました。訂正を発行するには追記してください。</translation>
</message>
<message>
<source>Anatomy</source>
<translation>臓器・部位</translation>
</message>
<message>
<source>And {count:,} more.</source>
<translation>ほか {count:,} 件。</translation>
</message>
<message>
<source>Aneurysm</source>
<translation>瘤</translation>
</message>
<message>
<source>Annotate</source>
<translation>アノテーション</translation>
</message>
<message>
<source>Annotate as Japanese</source>
<translation>日本語アノテーション</translation>
</message>
<message>
<source>Annotated text</source>
<translation>アノテーション付きテキスト</translation>
</message>
<message>
<source>Annotations</source>
<translation>アノテーション</translation>
</message>
<message>
<source>Another film has a notice. Select it to read it.</source>
<translation>別の画像に注意事項があります。その画像を選択して確認してください。</translation>
</message>
<message>
<source>Anterior</source>
<translation>前</translation>
</message>
<message>
<source>Any conflict</source>
<translation>すべての矛盾</translation>
</message>
<message>
<source>Any critical finding</source>
<translation>すべての緊急所見</translation>
</message>
<message>
<source>Any exam</source>
<translation>全検査種別</translation>
</message>
<message>
<source>Any finding</source>
<translation>全所見</translation>
</message>
<message>
<source>Any implausible value</source>
<translation>すべての不自然な値</translation>
</message>
<message>
<source>Any kind</source>
<translation>すべての種類</translation>
</message>
<message>
<source>Any label</source>
<translation>全ラベル</translation>
</message>
<message>
<source>Any modality</source>
<translation>全モダリティ</translation>
</message>
<message>
<source>Any quarter</source>
<translation>全四半期</translation>
</message>
<message>
<source>Any reader</source>
<translation>全読影医</translation>
</message>
<message>
<source>Any rule</source>
<translation>全ルール</translation>
</message>
<message>
<source>Any score</source>
<translation>全スコア</translation>
</message>
<message>
<source>Any sonographer</source>
<translation>全検査技師</translation>
</message>
<message>
<source>Any status</source>
<translation>全状態</translation>
</message>
<message>
<source>Any version</source>
<translation>すべての版</translation>
</message>
<message>
<source>Anything missing</source>
<translation>すべての記載漏れ</translation>
</message>
<message>
<source>Aorta</source>
<translation>大動脈</translation>
</message>
<message>
<source>Aorta dilation</source>
<translation>大動脈拡大</translation>
</message>
<message>
<source>Aortic</source>
<translation>大動脈弁</translation>
</message>
<message>
<source>Aortic VTI</source>
<translation>大動脈弁 VTI</translation>
</message>
<message>
<source>Aortic aneurysm</source>
<translation>大動脈瘤</translation>
</message>
<message>
<source>Aortic arch</source>
<translation>大動脈弓</translation>
</message>
<message>
<source>Aortic calcification</source>
<translation>大動脈石灰化</translation>
</message>
<message>
<source>Aortic dissection or injury</source>
<translation>大動脈解離・損傷</translation>
</message>
<message>
<source>Aortic mean gradient</source>
<translation>大動脈弁平均圧較差</translation>
</message>
<message>
<source>Aortic peak gradient</source>
<translation>大動脈弁最大圧較差</translation>
</message>
<message>
<source>Aortic peak velocity</source>
<translation>大動脈弁最大血流速度</translation>
</message>
<message>
<source>Aortic pressure half-time</source>
<translation>大動脈弁逆流圧半減時間</translation>
</message>
<message>
<source>Aortic prominence</source>
<translation>大動脈の突出</translation>
</message>
<message>
<source>Aortic prosthesis</source>
<translation>大動脈弁位人工弁</translation>
</message>
<message>
<source>Aortic regurgitant orifice</source>
<translation>大動脈弁逆流弁口面積</translation>
</message>
<message>
<source>Aortic regurgitant volume</source>
<translation>大動脈弁逆流量</translation>
</message>
<message>
<source>Aortic regurgitation</source>
<translation>大動脈弁逆流</translation>
</message>
<message>
<source>Aortic root diameter</source>
<translation>大動脈基部径</translation>
</message>
<message>
<source>Aortic root dilation</source>
<translation>大動脈基部拡大</translation>
</message>
<message>
<source>Aortic stenosis</source>
<translation>大動脈弁狭窄</translation>
</message>
<message>
<source>Aortic tortuosity</source>
<translation>大動脈蛇行</translation>
</message>
<message>
<source>Aortic valve</source>
<translation>大動脈弁</translation>
</message>
<message>
<source>Aortic valve area</source>
<translation>大動脈弁口面積</translation>
</message>
<message>
<source>Aortic valve area index</source>
<translation>大動脈弁口面積係数</translation>
</message>
<message>
<source>Aortic vena contracta</source>
<translation>大動脈弁逆流縮流部幅</translation>
</message>
<message>
<source>Apex</source>
<translation>肺尖部</translation>
</message>
<message>
<source>Apical</source>
<translation>心尖部</translation>
</message>
<message>
<source>Apical pleural capping</source>
<translation>肺尖部胸膜肥厚</translation>
</message>
<message>
<source>Appropriate</source>
<translation>適切</translation>
</message>
<message>
<source>Appropriate use</source>
<translation>適応の適切性</translation>
</message>
<message>
<source>Are these of one patient, on one day? The joined study keeps the first one's report, and cannot be taken apart.</source>
<translation>同じ患者の同じ日の画像ですか？まとめた検査には先頭のレポートが残り、後から分けることはできません。</translation>
</message>
<message>
<source>Arithmetic</source>
<translation>計算の不一致</translation>
</message>
<message>
<source>Arthritic changes</source>
<translation>関節症性変化</translation>
</message>
<message>
<source>As it is written in files</source>
<translation>ファイルに書き出す名前</translation>
</message>
<message>
<source>As the file asks</source>
<translation>ファイルの既定値</translation>
</message>
<message>
<source>As the other dates show</source>
<translation>他の日付から判断</translation>
</message>
<message>
<source>As the palette shows it</source>
<translation>パレットに表示する名前</translation>
</message>
<message>
<source>As the system</source>
<translation>システムに合わせる</translation>
</message>
<message>
<source>Ascending aorta diameter</source>
<translation>上行大動脈径</translation>
</message>
<message>
<source>Ascending aorta dilation</source>
<translation>上行大動脈拡大</translation>
</message>
<message>
<source>Aspiration</source>
<translation>誤嚥</translation>
</message>
<message>
<source>At the carina</source>
<translation>気管分岐部</translation>
</message>
<message>
<source>At this time</source>
<translation>この時点</translation>
</message>
<message>
<source>Atelectasis</source>
<translation>無気肺</translation>
</message>
<message>
<source>Atrial septal defect</source>
<translation>心房中隔欠損</translation>
</message>
<message>
<source>Atrial septum</source>
<translation>心房中隔</translation>
</message>
<message>
<source>Attributes</source>
<translation>属性</translation>
</message>
<message>
<source>Audit</source>
<translation>監査</translation>
</message>
<message>
<source>Audit as an echo report</source>
<translation>心エコー監査</translation>
</message>
<message>
<source>Automated checks of report text. Not a statement of IAC compliance or of diagnostic accuracy.</source>
<translation>レポート本文の自動チェックです。IAC 基準への適合や診断の正確さを示すものではありません。</translation>
</message>
<message>
<source>Axillary</source>
<translation>腋窩</translation>
</message>
<message>
<source>Azygos lobe</source>
<translation>奇静脈葉</translation>
</message>
<message>
<source>Back up the workspace…</source>
<translation>ワークスペースをバックアップ…</translation>
</message>
<message>
<source>Backed up to {path}. It holds patient data, and is not encrypted.</source>
<translation>{path} にバックアップしました。患者データを含み、暗号化されていません。</translation>
</message>
<message>
<source>Backing up…</source>
<translation>バックアップ中…</translation>
</message>
<message>
<source>Basilar</source>
<translation>肺底部</translation>
</message>
<message>
<source>Before</source>
<translation>前の文脈</translation>
</message>
<message>
<source>Before it</source>
<translation>それ以前</translation>
</message>
<message>
<source>Began</source>
<translation>開始</translation>
</message>
<message>
<source>Below the carina</source>
<translation>気管分岐部より下</translation>
</message>
<message>
<source>Better</source>
<translation>改善</translation>
</message>
<message>
<source>Bicuspid valve</source>
<translation>二尖弁</translation>
</message>
<message>
<source>Bilateral</source>
<translation>両側</translation>
</message>
<message>
<source>Birth date</source>
<translation>生年月日</translation>
</message>
<message>
<source>Blood pressure</source>
<translation>血圧</translation>
</message>
<message>
<source>Body against conclusion</source>
<translation>本文と結論の矛盾</translation>
</message>
<message>
<source>Body size or z-scores</source>
<translation>体格または Z スコア</translation>
</message>
<message>
<source>Body surface area</source>
<translation>体表面積</translation>
</message>
<message>
<source>Bone</source>
<translation>骨</translation>
</message>
<message>
<source>Bone island</source>
<translation>骨島</translation>
</message>
<message>
<source>Bone sclerosis</source>
<translation>骨硬化</translation>
</message>
<message>
<source>Bones</source>
<translation>骨</translation>
</message>
<message>
<source>Born {date}</source>
<translation>{date} 生</translation>
</message>
<message>
<source>Both</source>
<translation>両側</translation>
</message>
<message>
<source>Bowel or stomach in the chest</source>
<translation>胸腔内の腸管または胃</translation>
</message>
<message>
<source>Brachiocephalic vein</source>
<translation>腕頭静脈</translation>
</message>
<message>
<source>Breast</source>
<translation>乳房</translation>
</message>
<message>
<source>Breast implant</source>
<translation>乳房インプラント</translation>
</message>
<message>
<source>Bronchial wall thickening</source>
<translation>気管支壁肥厚</translation>
</message>
<message>
<source>Bronchiectasis</source>
<translation>気管支拡張</translation>
</message>
<message>
<source>Bronchovascular crowding</source>
<translation>気管支血管影の集簇</translation>
</message>
<message>
<source>Bulla</source>
<translation>ブラ</translation>
</message>
<message>
<source>Bundled</source>
<translation>同梱のものを使用</translation>
</message>
<message>
<source>By a person</source>
<translation>人手</translation>
</message>
<message>
<source>By name</source>
<translation>名前順</translation>
</message>
<message>
<source>By the model</source>
<translation>モデル</translation>
</message>
<message>
<source>By the model, {percent}% confident</source>
<translation>モデル（確信度 {percent}%）</translation>
</message>
<message>
<source>By wording, with the paper's weights</source>
<translation>表現の一致度（論文の重み）</translation>
</message>
<message>
<source>CPU</source>
<translation>CPU</translation>
</message>
<message>
<source>CTR {ratio}</source>
<translation>心胸郭比 {ratio}</translation>
</message>
<message>
<source>Calcification</source>
<translation>石灰化</translation>
</message>
<message>
<source>Calcified granuloma</source>
<translation>石灰化肉芽腫</translation>
</message>
<message>
<source>Calcified lymph nodes</source>
<translation>リンパ節石灰化</translation>
</message>
<message>
<source>Cancel</source>
<translation>キャンセル</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>キャンセルしました。</translation>
</message>
<message>
<source>Cardiac calcification</source>
<translation>心臓の石灰化</translation>
</message>
<message>
<source>Cardiac chamber enlargement</source>
<translation>心腔拡大</translation>
</message>
<message>
<source>Cardiomegaly</source>
<translation>心拡大</translation>
</message>
<message>
<source>Cardiomyopathy</source>
<translation>心筋症</translation>
</message>
<message>
<source>Cardiophrenic</source>
<translation>心横隔膜角</translation>
</message>
<message>
<source>Cardiothoracic ratio</source>
<translation>心胸郭比</translation>
</message>
<message>
<source>Carry a prior finding forward: unchanged, better, worse, resolved, new</source>
<translation>前回の所見を引き継ぐ: 不変、改善、増悪、消失、新規</translation>
</message>
<message>
<source>Case review</source>
<translation>症例レビュー</translation>
</message>
<message>
<source>Case review…</source>
<translation>症例レビュー…</translation>
</message>
<message>
<source>Cavoatrial junction</source>
<translation>上大静脈・右房接合部</translation>
</message>
<message>
<source>Central venous catheter</source>
<translation>中心静脈カテーテル</translation>
</message>
<message>
<source>Cervical</source>
<translation>頸部</translation>
</message>
<message>
<source>Cervical rib</source>
<translation>頸肋</translation>
</message>
<message>
<source>Change</source>
<translation>変化</translation>
</message>
<message>
<source>Change called none</source>
<translation>変化があるのに「変化なし」</translation>
</message>
<message>
<source>Change limits and checklists…</source>
<translation>基準値とチェックリストを変更…</translation>
</message>
<message>
<source>Change the selected</source>
<translation>選択したものを変更</translation>
</message>
<message>
<source>Changed</source>
<translation>更新日時</translation>
</message>
<message>
<source>Changes since signing</source>
<translation>署名後の変更</translation>
</message>
<message>
<source>Characters {start}–{end}</source>
<translation>文字位置 {start}–{end}</translation>
</message>
<message>
<source>Check these first.</source>
<translation>先にこれらを確認してください。</translation>
</message>
<message>
<source>Checklist</source>
<translation>チェックリスト</translation>
</message>
<message>
<source>Checklist ({exam}): {covered} of {count}</source>
<translation>チェックリスト ({exam}): {covered} / {count}</translation>
</message>
<message>
<source>Checklists</source>
<translation>チェックリスト</translation>
</message>
<message>
<source>Chest X-ray</source>
<translation>胸部X線</translation>
</message>
<message>
<source>Chest port</source>
<translation>CV ポート</translation>
</message>
<message>
<source>Chest report</source>
<translation>胸部レポート</translation>
</message>
<message>
<source>Chest tube</source>
<translation>胸腔ドレーン</translation>
</message>
<message>
<source>Child</source>
<translation>小児</translation>
</message>
<message>
<source>Choose a folder</source>
<translation>フォルダーを選択</translation>
</message>
<message>
<source>Choose a reference</source>
<translation>参照レポートを選択</translation>
</message>
<message>
<source>Choose a reference, such as a second reader's report of the same study, to see what differs.</source>
<translation>同じ検査の第二読影などを参照レポートに選ぶと、相違点を表示します。</translation>
</message>
<message>
<source>Choose a workspace, or name a new one</source>
<translation>ワークスペースを選択または新規作成</translation>
</message>
<message>
<source>Choose at least one format for the outgoing folder.</source>
<translation>送信フォルダーに書き出す形式を 1 つ以上選んでください。</translation>
</message>
<message>
<source>Choose the columns</source>
<translation>列の選択</translation>
</message>
<message>
<source>Choose the dictionary again under Corpus, or stop using it.</source>
<translation>「コーパス」で辞書を選び直すか、使用をやめてください。</translation>
</message>
<message>
<source>Choose the text's column: open the file by itself in the window, or add --column text=HEADER.</source>
<translation>本文の列を選んでください。そのファイルだけをウィンドウで開くか、--column text=HEADER を付けます。</translation>
</message>
<message>
<source>Choose the tool: ruler, cardiothoracic ratio</source>
<translation>ツールの選択: 距離計測、心胸郭比</translation>
</message>
<message>
<source>Choose the tool: window and level, pan, zoom</source>
<translation>ツールの選択: WW/WL、移動、ズーム</translation>
</message>
<message>
<source>Choose…</source>
<translation>選択…</translation>
</message>
<message>
<source>Chosen reports: {count:,}</source>
<translation>選んだレポート: {count:,} 件</translation>
</message>
<message>
<source>Chronic</source>
<translation>慢性</translation>
</message>
<message>
<source>Chronic bone deformity</source>
<translation>陳旧性の骨変形</translation>
</message>
<message>
<source>Chronic lung changes</source>
<translation>肺の慢性変化</translation>
</message>
<message>
<source>Circulatory support device</source>
<translation>補助循環装置</translation>
</message>
<message>
<source>Clavicle</source>
<translation>鎖骨</translation>
</message>
<message>
<source>Clavicle fracture</source>
<translation>鎖骨骨折</translation>
</message>
<message>
<source>Clear</source>
<translation>解除</translation>
</message>
<message>
<source>Clear the filters</source>
<translation>絞り込みを解除</translation>
</message>
<message>
<source>Click in the sentence where the length belongs, and then put it in.</source>
<translation>長さを入れる文の中をクリックしてから挿入してください。</translation>
</message>
<message>
<source>Click the other entity, or Tab to it and press L. Esc cancels.</source>
<translation>相手のエンティティをクリックするか、Tab で移動して L を押します。Esc で中止。</translation>
</message>
<message>
<source>Click to confirm</source>
<translation>クリックして確定</translation>
</message>
<message>
<source>Clinical context</source>
<translation>クリニカルコンテクスト</translation>
</message>
<message>
<source>Clinical score</source>
<translation>臨床スコア</translation>
</message>
<message>
<source>Close</source>
<translation>閉じる</translation>
</message>
<message>
<source>Close this, and lose what you typed?</source>
<translation>閉じると入力した内容は失われます。閉じますか?</translation>
</message>
<message>
<source>Coarctation</source>
<translation>縮窄</translation>
</message>
<message>
<source>Code</source>
<translation>コード</translation>
</message>
<message>
<source>Codes</source>
<translation>コード</translation>
</message>
<message>
<source>Coiled</source>
<translation>ループ形成</translation>
</message>
<message>
<source>Colour</source>
<translation>色</translation>
</message>
<message>
<source>Colour shows roughly where the model found evidence. It is not an outline.</source>
<translation>色はモデルが根拠とした大まかな位置です。病変の輪郭ではありません。</translation>
</message>
<message>
<source>Columns between a token and its tag were left out</source>
<translation>トークンとタグの間の列を省略しました</translation>
</message>
<message>
<source>Commonest errors</source>
<translation>多い誤り</translation>
</message>
<message>
<source>Commonest omissions</source>
<translation>多い記載漏れ</translation>
</message>
<message>
<source>Compact</source>
<translation>簡易表示</translation>
</message>
<message>
<source>Compare</source>
<translation>比較</translation>
</message>
<message>
<source>Compare with a reference</source>
<translation>参照レポートと比較</translation>
</message>
<message>
<source>Comparing</source>
<translation>比較中</translation>
</message>
<message>
<source>Comparing…</source>
<translation>比較中…</translation>
</message>
<message>
<source>Comparison</source>
<translation>比較</translation>
</message>
<message>
<source>Complications</source>
<translation>合併症</translation>
</message>
<message>
<source>Conclusion</source>
<translation>結論</translation>
</message>
<message>
<source>Confidence</source>
<translation>確信度</translation>
</message>
<message>
<source>Confirm</source>
<translation>確定</translation>
</message>
<message>
<source>Confirm the selected field</source>
<translation>選択中の要確認箇所を確定</translation>
</message>
<message>
<source>Confirmed</source>
<translation>確定済み</translation>
</message>
<message>
<source>Conflict</source>
<translation>矛盾</translation>
</message>
<message>
<source>Consolidation</source>
<translation>浸潤影</translation>
</message>
<message>
<source>Constriction</source>
<translation>収縮性心膜炎</translation>
</message>
<message>
<source>Control characters, which XML cannot hold, became spaces</source>
<translation>XML に保存できない制御文字を空白に置き換えました</translation>
</message>
<message>
<source>Convex to the left</source>
<translation>左凸</translation>
</message>
<message>
<source>Convex to the right</source>
<translation>右凸</translation>
</message>
<message>
<source>Copied the signed report of {name}, without the addendum.</source>
<translation>{name} の署名済みレポートをコピーしました。追記は含みません。</translation>
</message>
<message>
<source>Copied {name}.</source>
<translation>{name} をコピーしました。</translation>
</message>
<message>
<source>Copy</source>
<translation>コピー</translation>
</message>
<message>
<source>Copy JSON</source>
<translation>JSON をコピー</translation>
</message>
<message>
<source>Copy XML</source>
<translation>XML をコピー</translation>
</message>
<message>
<source>Copy report</source>
<translation>レポートをコピー</translation>
</message>
<message>
<source>Copying</source>
<translation>コピー中</translation>
</message>
<message>
<source>Coronary</source>
<translation>冠動脈</translation>
</message>
<message>
<source>Coronary arteries</source>
<translation>冠動脈</translation>
</message>
<message>
<source>Coronary bypass changes</source>
<translation>冠動脈バイパス術後</translation>
</message>
<message>
<source>Coronary sinus</source>
<translation>冠静脈洞</translation>
</message>
<message>
<source>Corpus</source>
<translation>コーパス</translation>
</message>
<message>
<source>Corpus…</source>
<translation>コーパス…</translation>
</message>
<message>
<source>Correct a typo</source>
<translation>誤字の訂正</translation>
</message>
<message>
<source>Correct a typo…</source>
<translation>誤字を訂正…</translation>
</message>
<message>
<source>Correct it (F7)</source>
<translation>修正 (F7)</translation>
</message>
<message>
<source>Correct the patient, the dates or the reader</source>
<translation>患者、日付、読影者を訂正します</translation>
</message>
<message>
<source>Correlation with other tests</source>
<translation>他の検査との対比</translation>
</message>
<message>
<source>Costophrenic</source>
<translation>肋骨横隔膜角</translation>
</message>
<message>
<source>Costophrenic angle blunting</source>
<translation>肋骨横隔膜角の鈍化</translation>
</message>
<message>
<source>Counting…</source>
<translation>集計中…</translation>
</message>
<message>
<source>Critical</source>
<translation>緊急</translation>
</message>
<message>
<source>Critical finding</source>
<translation>緊急所見</translation>
</message>
<message>
<source>Critical finding not recorded as communicated</source>
<translation>緊急所見の連絡記録なし</translation>
</message>
<message>
<source>Critical findings</source>
<translation>緊急所見</translation>
</message>
<message>
<source>Critical from</source>
<translation>緊急とする程度</translation>
</message>
<message>
<source>Critical range</source>
<translation>緊急値の範囲</translation>
</message>
<message>
<source>Critical values</source>
<translation>緊急値</translation>
</message>
<message>
<source>Critical: {findings}</source>
<translation>緊急: {findings}</translation>
</message>
<message>
<source>DICOM encapsulated PDF</source>
<translation>DICOM カプセル化 PDF</translation>
</message>
<message>
<source>DICOM structured report</source>
<translation>DICOM 構造化レポート</translation>
</message>
<message>
<source>Dashed border</source>
<translation>破線で囲む</translation>
</message>
<message>
<source>Date</source>
<translation>日付</translation>
</message>
<message>
<source>Date of birth</source>
<translation>生年月日</translation>
</message>
<message>
<source>Date of signing</source>
<translation>署名日時</translation>
</message>
<message>
<source>Date or code</source>
<translation>日付・コード</translation>
</message>
<message>
<source>Date or code…</source>
<translation>日付・コード…</translation>
</message>
<message>
<source>Degenerative changes of the spine</source>
<translation>脊椎の変性変化</translation>
</message>
<message>
<source>Dehiscence</source>
<translation>離開</translation>
</message>
<message>
<source>Delete</source>
<translation>削除</translation>
</message>
<message>
<source>Delete everything of this patient from the workspace? Items: {count:,}.</source>
<translation>この患者のデータ {count:,} 件をすべてワークスペースから削除しますか？</translation>
</message>
<message>
<source>Delete the patient</source>
<translation>患者を削除</translation>
</message>
<message>
<source>Delete the patient…</source>
<translation>患者を削除…</translation>
</message>
<message>
<source>Destructive bone lesion</source>
<translation>骨破壊性病変</translation>
</message>
<message>
<source>Detail</source>
<translation>性状</translation>
</message>
<message>
<source>Details of the flag</source>
<translation>指摘の詳細</translation>
</message>
<message>
<source>Details of the report</source>
<translation>レポートの基本情報</translation>
</message>
<message>
<source>Details…</source>
<translation>基本情報…</translation>
</message>
<message>
<source>Device</source>
<translation>デバイス</translation>
</message>
<message>
<source>Device: no model loaded yet</source>
<translation>デバイス: モデル未読込</translation>
</message>
<message>
<source>Device: {device}</source>
<translation>デバイス: {device}</translation>
</message>
<message>
<source>Dextrocardia</source>
<translation>右胸心</translation>
</message>
<message>
<source>Dialysis catheter</source>
<translation>透析用カテーテル</translation>
</message>
<message>
<source>Diaphragm and abdomen</source>
<translation>横隔膜・腹部</translation>
</message>
<message>
<source>Diaphragmatic eventration</source>
<translation>横隔膜弛緩症</translation>
</message>
<message>
<source>Diaphragmatic hernia</source>
<translation>横隔膜ヘルニア</translation>
</message>
<message>
<source>Diaphragmatic rupture</source>
<translation>横隔膜破裂</translation>
</message>
<message>
<source>Diastolic dysfunction</source>
<translation>拡張障害</translation>
</message>
<message>
<source>Diastolic function</source>
<translation>拡張能</translation>
</message>
<message>
<source>Dictionary</source>
<translation>辞書</translation>
</message>
<message>
<source>Dictionary: {name}</source>
<translation>辞書: {name}</translation>
</message>
<message>
<source>Differences</source>
<translation>相違点</translation>
</message>
<message>
<source>Differences from the over-read</source>
<translation>第二読影との相違点</translation>
</message>
<message>
<source>Differences from the reference</source>
<translation>参照レポートとの相違点</translation>
</message>
<message>
<source>Differences still to settle</source>
<translation>未解決の相違</translation>
</message>
<message>
<source>Diffuse</source>
<translation>びまん性</translation>
</message>
<message>
<source>Diffuse idiopathic skeletal hyperostosis</source>
<translation>びまん性特発性骨増殖症</translation>
</message>
<message>
<source>Dilated bowel</source>
<translation>腸管拡張</translation>
</message>
<message>
<source>Dimensionless index</source>
<translation>無次元指数 (DI)</translation>
</message>
<message>
<source>Disagreements</source>
<translation>不一致</translation>
</message>
<message>
<source>Disagreements still to settle: {count:,}. Press Q for the next.</source>
<translation>未裁定の不一致が {count:,} 件あります。Q で次へ進みます。</translation>
</message>
<message>
<source>Discard</source>
<translation>破棄</translation>
</message>
<message>
<source>Discard…</source>
<translation>破棄…</translation>
</message>
<message>
<source>Discontinuous entities now cover the text between their parts</source>
<translation>不連続なエンティティは、間のテキストも含む範囲にしました</translation>
</message>
<message>
<source>Disease</source>
<translation>病変・症状</translation>
</message>
<message>
<source>Diseases (ICD-10)</source>
<translation>病名 (ICD-10)</translation>
</message>
<message>
<source>Dislocation</source>
<translation>脱臼</translation>
</message>
<message>
<source>Dismiss</source>
<translation>却下</translation>
</message>
<message>
<source>Dismiss the flag, with a reason</source>
<translation>理由を付けて指摘を却下</translation>
</message>
<message>
<source>Dismissed flags cost no points.</source>
<translation>却下した指摘は減点されません。</translation>
</message>
<message>
<source>Dismissed: {reason}</source>
<translation>却下: {reason}</translation>
</message>
<message>
<source>Dismiss…</source>
<translation>却下…</translation>
</message>
<message>
<source>Displaced</source>
<translation>転位あり</translation>
</message>
<message>
<source>Dissection</source>
<translation>解離</translation>
</message>
<message>
<source>Document's date: {relation}</source>
<translation>文書作成日: {relation}</translation>
</message>
<message>
<source>Dose</source>
<translation>薬品値</translation>
</message>
<message>
<source>Double-click to name</source>
<translation>ダブルクリックで指定</translation>
</message>
<message>
<source>Draft</source>
<translation>下書き</translation>
</message>
<message>
<source>Draft a chest report</source>
<translation>胸部レポートの作成</translation>
</message>
<message>
<source>Drag down: zoom in · Middle drag: pan · Wheel: next film</source>
<translation>下へドラッグ: 拡大 · 中ドラッグ: 移動 · ホイール: 次の画像</translation>
</message>
<message>
<source>Drag from border to border of the heart, then of the inner chest · T: put it in the report</source>
<translation>心陰影の端から端へ、次に胸郭内側の端から端へドラッグ · T: レポートに挿入</translation>
</message>
<message>
<source>Drag the tag to relate. Space confirms. Del deletes.</source>
<translation>タグをドラッグして関係付け。Space で確定、Del で削除。</translation>
</message>
<message>
<source>Drag: measure · Drag an end: adjust · T: put it in the report · Delete: remove the last ruler</source>
<translation>ドラッグ: 計測 · 端をドラッグ: 調整 · T: レポートに挿入 · Delete: 直前の計測を削除</translation>
</message>
<message>
<source>Drag: pan · Right drag or Ctrl+wheel: zoom · Wheel: next film</source>
<translation>ドラッグ: 移動 · 右ドラッグ / Ctrl+ホイール: ズーム · ホイール: 次の画像</translation>
</message>
<message>
<source>Drag: window/level · Middle drag: pan · Right drag or Ctrl+wheel: zoom · Wheel: next film</source>
<translation>ドラッグ: WW/WL · 中: 移動 · 右 / Ctrl+ホイール: ズーム · ホイール: 次の画像</translation>
</message>
<message>
<source>Draw</source>
<translation>抽出</translation>
</message>
<message>
<source>Draw a sample</source>
<translation>症例の抽出</translation>
</message>
<message>
<source>Draw a sample…</source>
<translation>症例を抽出…</translation>
</message>
<message>
<source>Drop a chest X-ray: DICOM, JPG, PNG or a whole CD. Get a findings checklist and a report to edit.</source>
<translation>胸部 X 線画像（DICOM、JPG、PNG、CD 全体）をドロップすると、所見チェックリストとレポートの下書きを作成します。</translation>
</message>
<message>
<source>Drop files or folders anywhere in this window, or paste text. Each goes to the right job.</source>
<translation>ファイルやフォルダーをこのウィンドウにドロップするか、テキストを貼り付けてください。作業は自動で振り分けます。</translation>
</message>
<message>
<source>Drop or paste Japanese clinical text. Correct its entities and relations, and export a corpus.</source>
<translation>日本語の医療テキストをドロップまたは貼り付け、エンティティと関係を修正してコーパスとして出力します。</translation>
</message>
<message>
<source>Drop or paste an echo report, or a table of thousands. See what conflicts and what is missing.</source>
<translation>英語の心エコーレポートを、1 件から数千件の表までドロップまたは貼り付け、矛盾や記載漏れを調べます。</translation>
</message>
<message>
<source>Drugs (ATC)</source>
<translation>医薬品 (ATC)</translation>
</message>
<message>
<source>Duodenum</source>
<translation>十二指腸</translation>
</message>
<message>
<source>Dyskinesis</source>
<translation>奇異性運動</translation>
</message>
<message>
<source>E/A</source>
<translation>E/A</translation>
</message>
<message>
<source>E/e'</source>
<translation>E/e'</translation>
</message>
<message>
<source>ECG</source>
<translation>心電図</translation>
</message>
<message>
<source>EF was {values}</source>
<translation>以前の EF: {values}</translation>
</message>
<message>
<source>Each report names its patient. One that is not signed is marked preliminary.</source>
<translation>各レポートに患者情報が入ります。未署名のものには暫定の表示が付きます。</translation>
</message>
<message>
<source>Each snippet needs both an abbreviation and a text.</source>
<translation>定型文には略語と本文の両方が必要です。</translation>
</message>
<message>
<source>Each text gets a gold version, in which one key settles each disagreement.</source>
<translation>テキストごとに正解版を作成します。不一致はキー1つで裁定できます。</translation>
</message>
<message>
<source>Earlier ({count:,})</source>
<translation>以前の通知 ({count:,})</translation>
</message>
<message>
<source>Earlier surgery</source>
<translation>手術の既往</translation>
</message>
<message>
<source>Earlier {date}</source>
<translation>過去 {date}</translation>
</message>
<message>
<source>Echo QA</source>
<translation>心エコー QA</translation>
</message>
<message>
<source>Echo guidelines</source>
<translation>心エコーガイドライン</translation>
</message>
<message>
<source>Echo report</source>
<translation>心エコーレポート</translation>
</message>
<message>
<source>EchoGraph F1</source>
<translation>EchoGraph F1</translation>
</message>
<message>
<source>EchoGraph JSON</source>
<translation>EchoGraph JSON</translation>
</message>
<message>
<source>Edema</source>
<translation>肺水腫</translation>
</message>
<message>
<source>Edit</source>
<translation>編集</translation>
</message>
<message>
<source>Edit normal template…</source>
<translation>正常テンプレートを編集…</translation>
</message>
<message>
<source>Edit snippets…</source>
<translation>定型文を編集…</translation>
</message>
<message>
<source>Edit {path} in a text editor. Then choose Guidelines, Read the file again, on the Echo QA page.</source>
<translation>{path} をテキストエディターで編集し、心エコー QA の「ガイドライン」から「ファイルを再読み込み」を選んでください。</translation>
</message>
<message>
<source>Edited</source>
<translation>編集済み</translation>
</message>
<message>
<source>Edited since, and left as they are: {count:,}.</source>
<translation>その後に編集されたため、そのままにしたもの: {count:,}。</translation>
</message>
<message>
<source>Edited, not reviewed</source>
<translation>編集済み・未レビュー</translation>
</message>
<message>
<source>Ejection fraction</source>
<translation>駆出率</translation>
</message>
<message>
<source>Element</source>
<translation>項目</translation>
</message>
<message>
<source>Elevated hemidiaphragm</source>
<translation>横隔膜挙上</translation>
</message>
<message>
<source>Emergency</source>
<translation>救急</translation>
</message>
<message>
<source>Emphysema</source>
<translation>肺気腫</translation>
</message>
<message>
<source>Empyema</source>
<translation>膿胸</translation>
</message>
<message>
<source>Ended</source>
<translation>終了</translation>
</message>
<message>
<source>Endotracheal tube</source>
<translation>気管チューブ</translation>
</message>
<message>
<source>Ends at</source>
<translation>終点</translation>
</message>
<message>
<source>Enlarge this film</source>
<translation>この画像を拡大表示</translation>
</message>
<message>
<source>Enter writes it as it is typed</source>
<translation>Enter で入力どおりに書き込みます</translation>
</message>
<message>
<source>Enteric tube</source>
<translation>経鼻胃管・経腸チューブ</translation>
</message>
<message>
<source>Entities</source>
<translation>エンティティ</translation>
</message>
<message>
<source>Entities: {entities:,}. Relations: {relations:,}.</source>
<translation>エンティティ {entities:,} 件、関係 {relations:,} 件。</translation>
</message>
<message>
<source>Entities: {entities}. Relations: {relations}. Outlined tags are the model's, solid ones a person's.</source>
<translation>エンティティ {entities} 件、関係 {relations} 件。枠線のタグはモデル、塗りつぶしは人手によるものです。</translation>
</message>
<message>
<source>Entity</source>
<translation>エンティティ</translation>
</message>
<message>
<source>Entity {id} covers no text.</source>
<translation>エンティティ {id} の範囲にテキストがありません。</translation>
</message>
<message>
<source>Entity {id} does not match its report's text.</source>
<translation>エンティティ {id} がレポートの本文と一致しません。</translation>
</message>
<message>
<source>Entity {id} does not match the .txt file, which may have changed since.</source>
<translation>エンティティ {id} が .txt と一致しません。本文が変更された可能性があります。</translation>
</message>
<message>
<source>Entity {id} does not match the text at {start}-{end}.</source>
<translation>エンティティ {id} が本文の {start}-{end} と一致しません。</translation>
</message>
<message>
<source>Entity {id} holds no word, so EchoGraph's JSON cannot hold it.</source>
<translation>エンティティ {id} は単語を含まないため、EchoGraph の JSON には保存できません。</translation>
</message>
<message>
<source>Entity {id} lies outside its report's text.</source>
<translation>エンティティ {id} がレポートの本文の範囲外です。</translation>
</message>
<message>
<source>Entity {number} does not match the text.</source>
<translation>{number} 番目のエンティティが本文と一致しません。</translation>
</message>
<message>
<source>Entity {number} is empty, or lies outside the text.</source>
<translation>{number} 番目のエンティティが空か、本文の範囲外です。</translation>
</message>
<message>
<source>Epicardial fat pad</source>
<translation>心外膜脂肪</translation>
</message>
<message>
<source>Epoch {epoch} of {epochs}</source>
<translation>エポック {epoch}/{epochs}</translation>
</message>
<message>
<source>Epochs</source>
<translation>エポック数</translation>
</message>
<message>
<source>Erasing…</source>
<translation>消去中…</translation>
</message>
<message>
<source>Esophageal dilation</source>
<translation>食道拡張</translation>
</message>
<message>
<source>Esophageal perforation</source>
<translation>食道穿孔</translation>
</message>
<message>
<source>Esophagus</source>
<translation>食道</translation>
</message>
<message>
<source>Events became relations from each trigger to its arguments</source>
<translation>イベントは、トリガーから各引数への関係に変換しました</translation>
</message>
<message>
<source>Events with no time. Drag one to a time.</source>
<translation>時間が未指定のイベント（時間表現へドラッグ）</translation>
</message>
<message>
<source>Every echo report, of all dates</source>
<translation>全期間の心エコーレポートすべて</translation>
</message>
<message>
<source>Every echo report. Click a bar or a figure to filter the list.</source>
<translation>すべての心エコーレポート。棒や数値をクリックすると一覧を絞り込みます。</translation>
</message>
<message>
<source>Every reviewed Japanese text</source>
<translation>レビュー済みの日本語テキストすべて</translation>
</message>
<message>
<source>Every reviewed echo report</source>
<translation>レビュー済みの心エコーレポートすべて</translation>
</message>
<message>
<source>Every reviewed text</source>
<translation>レビュー済みの全テキスト</translation>
</message>
<message>
<source>Every signed chest report</source>
<translation>署名済みの胸部レポートすべて</translation>
</message>
<message>
<source>Everything in the list ({count:,})</source>
<translation>一覧のすべて（{count:,} 件）</translation>
</message>
<message>
<source>Exam</source>
<translation>検査</translation>
</message>
<message>
<source>Exam type</source>
<translation>検査種別</translation>
</message>
<message>
<source>Exercise time or drug dose</source>
<translation>運動時間・薬剤投与量</translation>
</message>
<message>
<source>Export</source>
<translation>エクスポート</translation>
</message>
<message>
<source>Export SVG…</source>
<translation>SVG で保存…</translation>
</message>
<message>
<source>Export a quarter</source>
<translation>四半期記録のエクスポート</translation>
</message>
<message>
<source>Export a quarter…</source>
<translation>四半期記録を出力…</translation>
</message>
<message>
<source>Exported as signed, without later changes that no signed addendum holds yet: {count:,}.</source>
<translation>署名時の内容でエクスポートしました（未署名の変更は含みません）: {count:,} 件。</translation>
</message>
<message>
<source>Exporting</source>
<translation>エクスポート中</translation>
</message>
<message>
<source>Export…</source>
<translation>エクスポート…</translation>
</message>
<message>
<source>External artifact</source>
<translation>体外のアーチファクト</translation>
</message>
<message>
<source>F1, new pack</source>
<translation>F1（新パック）</translation>
</message>
<message>
<source>F1, old pack</source>
<translation>F1（旧パック）</translation>
</message>
<message>
<source>F2 changes its type. Space confirms. Del deletes.</source>
<translation>F2 で種類を変更。Space で確定、Del で削除。</translation>
</message>
<message>
<source>F6: drop the other proposals · Tab, Enter: confirm</source>
<translation>F6: ほかの提案を破棄 · Tab、Enter: 確定</translation>
</message>
<message>
<source>F9: sign, and open the next</source>
<translation>F9: 署名して次を開く</translation>
</message>
<message>
<source>FHIR DiagnosticReport</source>
<translation>FHIR DiagnosticReport</translation>
</message>
<message>
<source>FLIPPED</source>
<translation>左右反転</translation>
</message>
<message>
<source>Failed</source>
<translation>失敗</translation>
</message>
<message>
<source>Feature</source>
<translation>特徴・尺度</translation>
</message>
<message>
<source>Female</source>
<translation>女性</translation>
</message>
<message>
<source>File window {number}</source>
<translation>ファイルのウィンドウ {number}</translation>
</message>
<message>
<source>Film {number} of {count}</source>
<translation>画像 {number} / {count}</translation>
</message>
<message>
<source>Films</source>
<translation>画像</translation>
</message>
<message>
<source>Films on a second monitor</source>
<translation>画像を別のモニターに表示</translation>
</message>
<message>
<source>Filter</source>
<translation>絞り込み</translation>
</message>
<message>
<source>Filter ({count})</source>
<translation>絞り込み ({count})</translation>
</message>
<message>
<source>Find</source>
<translation>検索</translation>
</message>
<message>
<source>Find by meaning</source>
<translation>内容で検索</translation>
</message>
<message>
<source>Find by meaning, such as EF &lt; 35, severe aortic stenosis</source>
<translation>内容で検索（英語）。例: EF &lt; 35, severe aortic stenosis</translation>
</message>
<message>
<source>Find in this document</source>
<translation>この文書内を検索</translation>
</message>
<message>
<source>Finding</source>
<translation>所見</translation>
</message>
<message>
<source>Findings</source>
<translation>所見</translation>
</message>
<message>
<source>Finishing the pack and scoring it…</source>
<translation>パックの仕上げと評価を行っています…</translation>
</message>
<message>
<source>Fit</source>
<translation>全体表示</translation>
</message>
<message>
<source>Fit more text in: only the selection has its tag and arcs (Ctrl+G)</source>
<translation>行間を詰め、選択中の箇所にだけタグと関係を表示します（Ctrl+G）</translation>
</message>
<message>
<source>Flags</source>
<translation>指摘</translation>
</message>
<message>
<source>Flags that are not decided: {count:,}. They count against no reader until you accept them.</source>
<translation>未判定のフラグが {count:,} 件あります。承認するまでは読影者の誤りとして数えません。</translation>
</message>
<message>
<source>Flags to check</source>
<translation>未判定の指摘</translation>
</message>
<message>
<source>Flail</source>
<translation>弁尖の翻転</translation>
</message>
<message>
<source>Flail chest</source>
<translation>フレイルチェスト</translation>
</message>
<message>
<source>Flattened diaphragm</source>
<translation>横隔膜平低化</translation>
</message>
<message>
<source>Flip left to right</source>
<translation>左右反転</translation>
</message>
<message>
<source>Focal</source>
<translation>限局性</translation>
</message>
<message>
<source>Focal density</source>
<translation>限局性陰影</translation>
</message>
<message>
<source>Folder</source>
<translation>フォルダー</translation>
</message>
<message>
<source>For an outpatient, hours from the end of the next business day</source>
<translation>外来患者: 翌営業日の終わりからの時間数</translation>
</message>
<message>
<source>For each</source>
<translation>抽出の単位</translation>
</message>
<message>
<source>Foreign body</source>
<translation>異物</translation>
</message>
<message>
<source>Format</source>
<translation>形式</translation>
</message>
<message>
<source>Fractional shortening</source>
<translation>左室内径短縮率</translation>
</message>
<message>
<source>Fracture</source>
<translation>骨折</translation>
</message>
<message>
<source>From a file…</source>
<translation>ファイルから…</translation>
</message>
<message>
<source>From any date</source>
<translation>開始日なし</translation>
</message>
<message>
<source>From the dated reports that have this patient's ID. A range is shown by its middle.</source>
<translation>この患者の ID と日付がある報告から取りました。範囲は中央の値で示します。</translation>
</message>
<message>
<source>From the study to signing. Outpatients have longer.</source>
<translation>検査から署名までの時間です。外来患者は期限が長くなります。</translation>
</message>
<message>
<source>From the workspace…</source>
<translation>ワークスペースから…</translation>
</message>
<message>
<source>From {date}</source>
<translation>{date} 以降</translation>
</message>
<message>
<source>From: {filters}</source>
<translation>対象: {filters}</translation>
</message>
<message>
<source>Frontal (estimated)</source>
<translation>正面（推定）</translation>
</message>
<message>
<source>Full range</source>
<translation>全階調</translation>
</message>
<message>
<source>Full worklist</source>
<translation>ワークリスト</translation>
</message>
<message>
<source>GPU</source>
<translation>GPU</translation>
</message>
<message>
<source>Gallstones</source>
<translation>胆石</translation>
</message>
<message>
<source>Gauge</source>
<translation>計測</translation>
</message>
<message>
<source>Given two ways</source>
<translation>重複記載の不一致</translation>
</message>
<message>
<source>Global hypokinesis</source>
<translation>びまん性壁運動低下</translation>
</message>
<message>
<source>Global longitudinal strain</source>
<translation>GLS</translation>
</message>
<message>
<source>Go back to the signed version? Your changes stay in History.</source>
<translation>署名済みの版に戻しますか？変更内容は履歴に残ります。</translation>
</message>
<message>
<source>Go to the flags</source>
<translation>指摘へ移動</translation>
</message>
<message>
<source>Go to the next conflict</source>
<translation>次の矛盾へ移動</translation>
</message>
<message>
<source>Go to the next field (Tab)</source>
<translation>次の要確認箇所へ移動 (Tab)</translation>
</message>
<message>
<source>Go to the next least confident (Q)</source>
<translation>確信度の低い順に移動 (Q)</translation>
</message>
<message>
<source>Goiter</source>
<translation>甲状腺腫</translation>
</message>
<message>
<source>Gold</source>
<translation>正解版</translation>
</message>
<message>
<source>Gold texts that still hold both annotators' versions of a disagreement: {count:,}.</source>
<translation>両方のアノテーターの案が残っている正解版: {count:,}件。</translation>
</message>
<message>
<source>Good</source>
<translation>良好</translation>
</message>
<message>
<source>Grade</source>
<translation>判定</translation>
</message>
<message>
<source>Gradient or area, given aortic stenosis</source>
<translation>大動脈弁狭窄例の圧較差・弁口面積</translation>
</message>
<message>
<source>Gradient or area, given mitral stenosis</source>
<translation>僧帽弁狭窄例の圧較差・弁口面積</translation>
</message>
<message>
<source>Graph</source>
<translation>グラフ</translation>
</message>
<message>
<source>Ground-glass opacity</source>
<translation>すりガラス影</translation>
</message>
<message>
<source>Guideline</source>
<translation>ガイドライン</translation>
</message>
<message>
<source>Guideline: {guideline}</source>
<translation>ガイドライン: {guideline}</translation>
</message>
<message>
<source>Guidelines…</source>
<translation>ガイドライン…</translation>
</message>
<message>
<source>HL7 v2 message</source>
<translation>HL7 v2 メッセージ</translation>
</message>
<message>
<source>Heart</source>
<translation>心臓</translation>
</message>
<message>
<source>Heart failure</source>
<translation>心不全</translation>
</message>
<message>
<source>Heart rate</source>
<translation>心拍数</translation>
</message>
<message>
<source>Heat map: {name}, {probability}</source>
<translation>ヒートマップ: {name} {probability}</translation>
</message>
<message>
<source>Held out</source>
<translation>評価件数</translation>
</message>
<message>
<source>Hemithorax white-out</source>
<translation>片側肺野全体の透過性低下</translation>
</message>
<message>
<source>Hemothorax</source>
<translation>血胸</translation>
</message>
<message>
<source>Hiatal hernia</source>
<translation>食道裂孔ヘルニア</translation>
</message>
<message>
<source>Hide or show the file's overlay</source>
<translation>ファイルのオーバーレイの表示・非表示</translation>
</message>
<message>
<source>High</source>
<translation>上限</translation>
</message>
<message>
<source>Hilar</source>
<translation>肺門部</translation>
</message>
<message>
<source>Hilar enlargement</source>
<translation>肺門部腫大</translation>
</message>
<message>
<source>History of {name}</source>
<translation>{name} の履歴</translation>
</message>
<message>
<source>History…</source>
<translation>履歴…</translation>
</message>
<message>
<source>Hits</source>
<translation>検索結果</translation>
</message>
<message>
<source>Hits: {hits:,}, in {texts:,} of {all:,} texts. Double-click one to go to it.</source>
<translation>{all:,} 件中 {texts:,} 件のテキストに {hits:,} 箇所あります。ダブルクリックで移動します。</translation>
</message>
<message>
<source>Holidays</source>
<translation>休日</translation>
</message>
<message>
<source>Hours from the study to signing</source>
<translation>検査から署名までの時間数</translation>
</message>
<message>
<source>Humeral</source>
<translation>上腕骨</translation>
</message>
<message>
<source>Humeral or scapular fracture</source>
<translation>上腕骨・肩甲骨骨折</translation>
</message>
<message>
<source>Hydropneumothorax</source>
<translation>水気胸</translation>
</message>
<message>
<source>Hyperinflation</source>
<translation>過膨張</translation>
</message>
<message>
<source>Hypokinesis</source>
<translation>壁運動低下</translation>
</message>
<message>
<source>ID {id}</source>
<translation>ID {id}</translation>
</message>
<message>
<source>IVC</source>
<translation>下大静脈</translation>
</message>
<message>
<source>IVC diameter</source>
<translation>下大静脈径</translation>
</message>
<message>
<source>IVC dilation</source>
<translation>下大静脈拡大</translation>
</message>
<message>
<source>Identifiers from tags, columns and file names are left out, and ids are pseudonyms. Free text is not de-identified: check it before you share this.</source>
<translation>タグ・列・ファイル名の識別情報は除外し、ID は仮名にしています。本文は匿名化されないため、共有する前に確認してください。</translation>
</message>
<message>
<source>If Excel opens it, save it from there as XLSX.</source>
<translation>Excel で開ける場合は、XLSX 形式で保存し直してください。</translation>
</message>
<message>
<source>Image not loaded</source>
<translation>画像未読込</translation>
</message>
<message>
<source>Images</source>
<translation>画像</translation>
</message>
<message>
<source>Images and text</source>
<translation>画像とテキスト</translation>
</message>
<message>
<source>Implant</source>
<translation>体内留置物</translation>
</message>
<message>
<source>Implanted defibrillator</source>
<translation>植込み型除細動器</translation>
</message>
<message>
<source>Implausible</source>
<translation>不自然</translation>
</message>
<message>
<source>Implausible value</source>
<translation>不自然な値</translation>
</message>
<message>
<source>Import</source>
<translation>インポート</translation>
</message>
<message>
<source>Imported</source>
<translation>インポート済み</translation>
</message>
<message>
<source>Imported, not reviewed</source>
<translation>インポート済み・未レビュー</translation>
</message>
<message>
<source>Importing</source>
<translation>インポート中</translation>
</message>
<message>
<source>Impression</source>
<translation>診断</translation>
</message>
<message>
<source>In an artery</source>
<translation>動脈内</translation>
</message>
<message>
<source>In the abdomen</source>
<translation>腹部内</translation>
</message>
<message>
<source>In the chest wall</source>
<translation>胸壁内</translation>
</message>
<message>
<source>In the lung</source>
<translation>肺内</translation>
</message>
<message>
<source>In the neck</source>
<translation>頸部</translation>
</message>
<message>
<source>In the order added</source>
<translation>追加順</translation>
</message>
<message>
<source>In this patient's study of {day}</source>
<translation>この患者の {day} の検査</translation>
</message>
<message>
<source>In this report</source>
<translation>記載状況</translation>
</message>
<message>
<source>In use: {name}</source>
<translation>使用中: {name}</translation>
</message>
<message>
<source>Include patients' names and IDs</source>
<translation>患者の氏名と ID を含める</translation>
</message>
<message>
<source>Indication</source>
<translation>検査目的</translation>
</message>
<message>
<source>Infarction</source>
<translation>梗塞</translation>
</message>
<message>
<source>Infection</source>
<translation>感染</translation>
</message>
<message>
<source>Inferior</source>
<translation>下壁</translation>
</message>
<message>
<source>Inpatient</source>
<translation>入院</translation>
</message>
<message>
<source>Inpatients</source>
<translation>入院</translation>
</message>
<message>
<source>Interstitial</source>
<translation>間質性</translation>
</message>
<message>
<source>Interstitial disease</source>
<translation>間質性肺疾患</translation>
</message>
<message>
<source>Invert</source>
<translation>白黒反転</translation>
</message>
<message>
<source>Invert and read again</source>
<translation>白黒反転して再解析</translation>
</message>
<message>
<source>Invert, flip, rotate right, rotate left</source>
<translation>白黒反転、左右反転、右回転、左回転</translation>
</message>
<message>
<source>Inverted</source>
<translation>白黒反転</translation>
</message>
<message>
<source>Irregular</source>
<translation>不整</translation>
</message>
<message>
<source>Is the decimal point misplaced?</source>
<translation>小数点の位置の誤りではありませんか？</translation>
</message>
<message>
<source>Ischemia</source>
<translation>虚血</translation>
</message>
<message>
<source>It cannot be read: {reason}.</source>
<translation>読み込めません（{reason}）。</translation>
</message>
<message>
<source>It covers as many exam types, readers and sonographers as it can. Drawing again gives the same reports.</source>
<translation>できるだけ多くの検査種別、読影者、検査技師を含めます。もう一度抽出しても同じレポートになります。</translation>
</message>
<message>
<source>It ended without saying why. The computer may have run out of memory.</source>
<translation>理由を示さずに終了しました。メモリが不足した可能性があります。</translation>
</message>
<message>
<source>It failed. {cause}</source>
<translation>失敗しました。{cause}</translation>
</message>
<message>
<source>It has a mistake: {fault}.</source>
<translation>内容に誤りがあります: {fault}。</translation>
</message>
<message>
<source>It has more cells than the header, as when a report holds the separator and is not quoted.</source>
<translation>見出しよりセルが多くなっています。区切り文字を含むレポートが引用符で囲まれていない可能性があります。</translation>
</message>
<message>
<source>It has no column "{name}". Its columns are {headers}.</source>
<translation>「{name}」という列はありません。列は {headers} です。</translation>
</message>
<message>
<source>It has no terms.</source>
<translation>用語が1件もありません。</translation>
</message>
<message>
<source>It holds binary data, not text.</source>
<translation>テキストではなくバイナリデータです。</translation>
</message>
<message>
<source>It holds no documents.</source>
<translation>文書が含まれていません。</translation>
</message>
<message>
<source>It is XML, but neither JaMIE's nor MedTxt's.</source>
<translation>XML ですが、JaMIE 形式でも MedTxt 形式でもありません。</translation>
</message>
<message>
<source>It is a DICOM file with no image or report ({kind}).</source>
<translation>画像もレポートも含まない DICOM ファイルです（{kind}）。</translation>
</message>
<message>
<source>It is a DOCX, XLSX or ZIP file that is damaged or cut short.</source>
<translation>DOCX、XLSX または ZIP ファイルが破損しているか、途中で切れています。</translation>
</message>
<message>
<source>It is a ZIP archive. Unpack it, and open the folder.</source>
<translation>ZIP ファイルです。展開してからフォルダーを開いてください。</translation>
</message>
<message>
<source>It is a rejection note for a study that was not opened with it. Open them together.</source>
<translation>取り消し記録（リジェクションノート）ですが、対象の検査がありません。検査と一緒に開いてください。</translation>
</message>
<message>
<source>It is an HL7 file with no result (ORU) message.</source>
<translation>結果（ORU）メッセージを含まない HL7 ファイルです。</translation>
</message>
<message>
<source>It is an old or password-protected Office file. Save it as DOCX or XLSX, with no password.</source>
<translation>旧形式またはパスワード付きの Office ファイルです。パスワードなしの DOCX か XLSX で保存してください。</translation>
</message>
<message>
<source>It is cut short, or cannot be read as DICOM.</source>
<translation>途中で切れているか、DICOM として読めません。</translation>
</message>
<message>
<source>It is cut short: it has no pixels.</source>
<translation>途中で切れていて、画素データがありません。</translation>
</message>
<message>
<source>It is named {suffix}, but its content is not in that format.</source>
<translation>拡張子は {suffix} ですが、内容はその形式ではありません。</translation>
</message>
<message>
<source>It is nested too deeply.</source>
<translation>入れ子が深すぎます。</translation>
</message>
<message>
<source>It is no longer in {folder}. If it was on a CD or drive, put that back.</source>
<translation>{folder} に見つかりません。CD やドライブにあった場合は、入れ直してください。</translation>
</message>
<message>
<source>It is not EchoGraph JSON: reports, each with its text and entities.</source>
<translation>EchoGraph の JSON（本文とエンティティを持つレポートの集まり）ではありません。</translation>
</message>
<message>
<source>It is not JaMIE XML, MedTxt XML, CoNLL, brat, annotated JSON or plain text.</source>
<translation>JaMIE XML、MedTxt XML、CoNLL、brat、アノテーション付き JSON、テキストのいずれでもありません。</translation>
</message>
<message>
<source>It is not a CSV or Excel table.</source>
<translation>CSV や Excel の表ではありません。</translation>
</message>
<message>
<source>It is not a DICOM image or report.</source>
<translation>DICOM の画像やレポートではありません。</translation>
</message>
<message>
<source>It is not a DICOM, JPG or PNG image.</source>
<translation>DICOM、JPG、PNG の画像ではありません。</translation>
</message>
<message>
<source>It is not a JSON object or list.</source>
<translation>JSON のオブジェクトやリストではありません。</translation>
</message>
<message>
<source>It is not a JSON object.</source>
<translation>JSON のオブジェクトではありません。</translation>
</message>
<message>
<source>It is not a list, such as 発熱と咳嗽.</source>
<translation>「発熱と咳嗽」のような列挙ではありません。</translation>
</message>
<message>
<source>It is not a valid HL7 message.</source>
<translation>正しい HL7 メッセージではありません。</translation>
</message>
<message>
<source>It is not a whole JPG or PNG image.</source>
<translation>JPG または PNG 画像が壊れています。</translation>
</message>
<message>
<source>It is not valid JSON.</source>
<translation>正しい JSON ではありません。</translation>
</message>
<message>
<source>It is not valid JSON: line {line}, {fault}.</source>
<translation>正しい JSON ではありません: {line} 行目、{fault}。</translation>
</message>
<message>
<source>It is not valid {encoding} text. It may be cut short or have a stray byte; if not, name its --encoding.</source>
<translation>{encoding} のテキストとして正しくありません。途中で切れているか、余分なバイトがある可能性があります。そうでなければ --encoding を指定してください。</translation>
</message>
<message>
<source>It is not well-formed XML, or is cut short: line {line}, {fault}.</source>
<translation>正しい XML でないか、途中で切れています: {line} 行目、{fault}。</translation>
</message>
<message>
<source>It is over the limit of {limit:,} {unit}.</source>
<translation>上限（{limit:,} {unit}）を超えています。</translation>
</message>
<message>
<source>It is part of a Readroom workspace, not an image or a report.</source>
<translation>Readroom のワークスペースの一部で、画像やレポートではありません。</translation>
</message>
<message>
<source>It matches entities and relations word for word.</source>
<translation>エンティティと関係を語句の完全一致で照合します。</translation>
</message>
<message>
<source>It names more than one patient, so it may hold several reports. Save each as a file of its own.</source>
<translation>複数の患者が記載されており、複数の報告を含む可能性があります。1件ずつ別のファイルに保存してください。</translation>
</message>
<message>
<source>It needs "text" (a string), "findings" and "impression", or "images" (a list of file names).</source>
<translation>"text"（文字列）、"findings" と "impression"、または "images"（ファイル名のリスト）が必要です。</translation>
</message>
<message>
<source>It withdraws a film of item {key}, and has been applied.</source>
<translation>項目 {key} の画像を取り消す記録で、適用しました。</translation>
</message>
<message>
<source>It withdraws a film of item {key}, which is signed. Check that report.</source>
<translation>署名済みの項目 {key} の画像を取り消す記録です。そのレポートを確認してください。</translation>
</message>
<message>
<source>Item {key} has a signed report, so it can only take in other studies, in an addendum.</source>
<translation>項目 {key} は署名済みのため、追記の中で他の検査を取り込むことしかできません。</translation>
</message>
<message>
<source>Item {key} has no addendum.</source>
<translation>項目 {key} に追記はありません。</translation>
</message>
<message>
<source>Item {key} has no flag {flag}.</source>
<translation>項目 {key} に指摘 {flag} はありません。</translation>
</message>
<message>
<source>Item {key} is damaged. Restore a backup, or remove the item.</source>
<translation>項目 {key} が破損しています。バックアップから復元するか、項目を削除してください。</translation>
</message>
<message>
<source>Item {key} is not signed, so it needs no addendum.</source>
<translation>項目 {key} は未署名のため、追記は不要です。</translation>
</message>
<message>
<source>Item {key} is signed and locked. Open an addendum to change it.</source>
<translation>項目 {key} は署名済みでロックされています。変更するには追記を開始してください。</translation>
</message>
<message>
<source>Item {key} now has other images, and the model will read it again.</source>
<translation>項目 {key} の画像が変わったため、モデルで再解析します。</translation>
</message>
<message>
<source>Items erased: {count:,}.</source>
<translation>{count:,} 件を消去しました。</translation>
</message>
<message>
<source>Its DICOM header is cut short: it describes no pixels.</source>
<translation>DICOM ヘッダーが途中で切れていて、画素の情報がありません。</translation>
</message>
<message>
<source>Its DICOM header is damaged or cut short.</source>
<translation>DICOM ヘッダーが壊れているか、途中で切れています。</translation>
</message>
<message>
<source>Its DOCTYPE defines XML entities, which Readroom does not expand.</source>
<translation>DOCTYPE で XML 実体が定義されていますが、Readroom は展開しません。</translation>
</message>
<message>
<source>Its critical finding was dismissed</source>
<translation>緊急所見の指摘が却下されました</translation>
</message>
<message>
<source>Its header describes its pixels in a way that DICOM does not allow.</source>
<translation>ヘッダーの画素情報が DICOM の規格に反しています。</translation>
</message>
<message>
<source>Its modality LUT is damaged.</source>
<translation>モダリティ LUT が破損しています。</translation>
</message>
<message>
<source>Its pixels ({name}) are cut short or cannot be decoded.</source>
<translation>画素データ（{name}）が途中で切れているか、デコードできません。</translation>
</message>
<message>
<source>Its pixels are cut short.</source>
<translation>画素データが途中で切れています。</translation>
</message>
<message>
<source>Its pixels are cut short: there are fewer than its header describes.</source>
<translation>画素データが途中で切れていて、ヘッダーの記載より少なくなっています。</translation>
</message>
<message>
<source>Its text, {name}.txt, is not beside it.</source>
<translation>本文の {name}.txt が同じフォルダーにありません。</translation>
</message>
<message>
<source>JSON Lines for research</source>
<translation>研究用 JSON Lines</translation>
</message>
<message>
<source>JaMIE CoNLL</source>
<translation>JaMIE CoNLL</translation>
</message>
<message>
<source>JaMIE XML</source>
<translation>JaMIE XML</translation>
</message>
<message>
<source>JaMIE XML cannot hold entity {id}, which overlaps another.</source>
<translation>エンティティ {id} は他と重なっているため、JaMIE XML には保存できません。</translation>
</message>
<message>
<source>Japanese text</source>
<translation>日本語テキスト</translation>
</message>
<message>
<source>Job</source>
<translation>作業</translation>
</message>
<message>
<source>Join</source>
<translation>まとめる</translation>
</message>
<message>
<source>Join as one study</source>
<translation>1 つの検査にまとめる</translation>
</message>
<message>
<source>Joining the images…</source>
<translation>画像をまとめています…</translation>
</message>
<message>
<source>Jugular</source>
<translation>頸静脈</translation>
</message>
<message>
<source>Key</source>
<translation>キー</translation>
</message>
<message>
<source>Keys</source>
<translation>キー操作</translation>
</message>
<message>
<source>Kind</source>
<translation>種類</translation>
</message>
<message>
<source>Knowledge graph</source>
<translation>知識グラフ</translation>
</message>
<message>
<source>Kyphosis</source>
<translation>脊柱後弯</translation>
</message>
<message>
<source>L</source>
<translation>左</translation>
</message>
<message>
<source>LA</source>
<translation>左房</translation>
</message>
<message>
<source>LA appendage</source>
<translation>左心耳</translation>
</message>
<message>
<source>LA area</source>
<translation>左房面積</translation>
</message>
<message>
<source>LA diameter</source>
<translation>左房径</translation>
</message>
<message>
<source>LA dilation</source>
<translation>左房拡大</translation>
</message>
<message>
<source>LA volume</source>
<translation>左房容積</translation>
</message>
<message>
<source>LA volume index</source>
<translation>左房容積係数</translation>
</message>
<message>
<source>LATER STUDY</source>
<translation>以後の検査</translation>
</message>
<message>
<source>LV</source>
<translation>左室</translation>
</message>
<message>
<source>LV dilation</source>
<translation>左室拡大</translation>
</message>
<message>
<source>LV end-diastolic diameter</source>
<translation>左室拡張末期径</translation>
</message>
<message>
<source>LV end-diastolic volume</source>
<translation>左室拡張末期容積</translation>
</message>
<message>
<source>LV end-diastolic volume index</source>
<translation>左室拡張末期容積係数</translation>
</message>
<message>
<source>LV end-systolic diameter</source>
<translation>左室収縮末期径</translation>
</message>
<message>
<source>LV end-systolic volume</source>
<translation>左室収縮末期容積</translation>
</message>
<message>
<source>LV end-systolic volume index</source>
<translation>左室収縮末期容積係数</translation>
</message>
<message>
<source>LV hypertrophy</source>
<translation>左室肥大</translation>
</message>
<message>
<source>LV mass index</source>
<translation>左室心筋重量係数</translation>
</message>
<message>
<source>LV size</source>
<translation>左室の大きさ</translation>
</message>
<message>
<source>LV systolic dysfunction</source>
<translation>左室収縮障害</translation>
</message>
<message>
<source>LV systolic function</source>
<translation>左室収縮能</translation>
</message>
<message>
<source>LV wall thickness</source>
<translation>左室壁厚</translation>
</message>
<message>
<source>LVEF</source>
<translation>LVEF</translation>
</message>
<message>
<source>LVOT</source>
<translation>左室流出路</translation>
</message>
<message>
<source>LVOT VTI</source>
<translation>左室流出路 VTI</translation>
</message>
<message>
<source>LVOT diameter</source>
<translation>左室流出路径</translation>
</message>
<message>
<source>LVOT peak gradient</source>
<translation>左室流出路最大圧較差</translation>
</message>
<message>
<source>LVOT peak velocity</source>
<translation>左室流出路最大血流速度</translation>
</message>
<message>
<source>Label</source>
<translation>ラベル</translation>
</message>
<message>
<source>Label Studio JSON</source>
<translation>Label Studio JSON</translation>
</message>
<message>
<source>Label scheme</source>
<translation>ラベル体系</translation>
</message>
<message>
<source>Labels</source>
<translation>ラベル</translation>
</message>
<message>
<source>Labels are given by number, since the file lacks their names. Export them as text to get those</source>
<translation>ファイルにラベル名がないため、番号で表示します。名前が必要な場合はテキストとしてエクスポートしてください</translation>
</message>
<message>
<source>Labels or values, with commas between</source>
<translation>ラベルまたは値をカンマで区切って入力</translation>
</message>
<message>
<source>Labels that can take it</source>
<translation>この属性を付けられるラベル</translation>
</message>
<message>
<source>Language</source>
<translation>言語</translation>
</message>
<message>
<source>Large</source>
<translation>大</translation>
</message>
<message>
<source>Last added first</source>
<translation>追加の新しい順</translation>
</message>
<message>
<source>Last changed first</source>
<translation>更新の新しい順</translation>
</message>
<message>
<source>Late reports</source>
<translation>署名が遅れたレポート</translation>
</message>
<message>
<source>Later HL7 messages replaced earlier ones for the same order ({count:,} in all).</source>
<translation>同じオーダーの HL7 メッセージは、新しいもので置き換えました（計 {count:,} 件）。</translation>
</message>
<message>
<source>Later {date}</source>
<translation>以後 {date}</translation>
</message>
<message>
<source>Lateral</source>
<translation>側壁</translation>
</message>
<message>
<source>Lateral (estimated)</source>
<translation>側面（推定）</translation>
</message>
<message>
<source>Latest study first</source>
<translation>検査日の新しい順</translation>
</message>
<message>
<source>Least confident</source>
<translation>低確信度へ</translation>
</message>
<message>
<source>Least confident first</source>
<translation>確信度の低い順</translation>
</message>
<message>
<source>Leave it empty if there is none.</source>
<translation>該当しない場合は空欄にします。</translation>
</message>
<message>
<source>Leave the text for the films</source>
<translation>本文から画像へ移動</translation>
</message>
<message>
<source>Left</source>
<translation>左</translation>
</message>
<message>
<source>Left atrial appendage</source>
<translation>左心耳</translation>
</message>
<message>
<source>Left atrium</source>
<translation>左房</translation>
</message>
<message>
<source>Left main bronchus</source>
<translation>左主気管支</translation>
</message>
<message>
<source>Left: {count:,}. A or B takes that version, and Q goes on.</source>
<translation>残り {count:,} 件。A または B で採用し、Q で次へ進みます。</translation>
</message>
<message>
<source>Left: {count:,}. Q goes to the next.</source>
<translation>残り {count:,}件。Q で次へ進みます。</translation>
</message>
<message>
<source>Let everyone who can open the folder read the files</source>
<translation>フォルダーを開ける人全員にファイルの読み取りを許可する</translation>
</message>
<message>
<source>Let whoever may read the folder read the files</source>
<translation>フォルダーを読める人にファイルの読み取りを許可する</translation>
</message>
<message>
<source>Limited</source>
<translation>限定検査</translation>
</message>
<message>
<source>Limits</source>
<translation>基準値</translation>
</message>
<message>
<source>Limits and checklists</source>
<translation>基準値とチェックリスト</translation>
</message>
<message>
<source>Line placement</source>
<translation>カテーテル位置確認</translation>
</message>
<message>
<source>Line {number} does not end in valid JSON.</source>
<translation>{number} 行目の末尾が正しい JSON ではありません。</translation>
</message>
<message>
<source>Line {number} does not have the six columns, separated by tabs, of JaMIE CoNLL.</source>
<translation>{number} 行目が、JaMIE CoNLL のタブ区切り 6 列になっていません。</translation>
</message>
<message>
<source>Line {number} is not an annotation in brat's format.</source>
<translation>{number} 行目は brat 形式のアノテーションではありません。</translation>
</message>
<message>
<source>Line {number} is not an id, a type with its offsets, and a text, separated by tabs.</source>
<translation>{number} 行目が、ID、種類と位置、テキストのタブ区切りになっていません。</translation>
</message>
<message>
<source>Line {number} must end in a list of relation names and an equal list of token indexes.</source>
<translation>{number} 行目の末尾には、関係名のリストと、同じ長さのトークン番号のリストが必要です。</translation>
</message>
<message>
<source>Line {number} names an entity that the file does not have.</source>
<translation>{number} 行目が、ファイルにないエンティティを参照しています。</translation>
</message>
<message>
<source>Line {number} needs a token and a BIO tag.</source>
<translation>{number} 行目にはトークンと BIO タグが必要です。</translation>
</message>
<message>
<source>Line {number} should be token {index} of its block.</source>
<translation>{number} 行目は、ブロック内のトークン {index} である必要があります。</translation>
</message>
<message>
<source>Line {number} uses the id {id} a second time.</source>
<translation>{number} 行目で ID {id} が重複しています。</translation>
</message>
<message>
<source>Lines join topics that reports often mention together. Filled topics are active in this study.</source>
<translation>レポートで併記されやすいトピックを線で結んでいます。塗りつぶしはこの検査で該当するトピックです。</translation>
</message>
<message>
<source>Lingula</source>
<translation>舌区</translation>
</message>
<message>
<source>Link zoom and pan</source>
<translation>ズームと移動を連動</translation>
</message>
<message>
<source>List all {count:,}</source>
<translation>全 {count:,} 件を表示</translation>
</message>
<message>
<source>List it in the timeline while it has no time</source>
<translation>時間が未設定でもタイムラインに表示する</translation>
</message>
<message>
<source>Located at</source>
<translation>部位</translation>
</message>
<message>
<source>Location</source>
<translation>依頼元</translation>
</message>
<message>
<source>Loculated</source>
<translation>被包化</translation>
</message>
<message>
<source>Log</source>
<translation>ログ</translation>
</message>
<message>
<source>Loop recorder</source>
<translation>植込み型心電計</translation>
</message>
<message>
<source>Low</source>
<translation>下限</translation>
</message>
<message>
<source>Low lung volumes</source>
<translation>肺容量低下</translation>
</message>
<message>
<source>Lower lobe</source>
<translation>下葉</translation>
</message>
<message>
<source>Lower zone</source>
<translation>下肺野</translation>
</message>
<message>
<source>Lowest first</source>
<translation>低い順</translation>
</message>
<message>
<source>Lowest score first</source>
<translation>スコアの低い順</translation>
</message>
<message>
<source>Lumbar</source>
<translation>腰椎</translation>
</message>
<message>
<source>Lung</source>
<translation>肺野</translation>
</message>
<message>
<source>Lung abscess</source>
<translation>肺膿瘍</translation>
</message>
<message>
<source>Lung base</source>
<translation>肺底部</translation>
</message>
<message>
<source>Lung cavity</source>
<translation>肺の空洞</translation>
</message>
<message>
<source>Lung hyperlucency</source>
<translation>肺野の透過性亢進</translation>
</message>
<message>
<source>Lung mass</source>
<translation>肺腫瘤</translation>
</message>
<message>
<source>Lung nodule or mass</source>
<translation>肺結節・腫瘤</translation>
</message>
<message>
<source>Lung opacity</source>
<translation>肺野陰影</translation>
</message>
<message>
<source>Lung or lobar collapse</source>
<translation>肺・肺葉の虚脱</translation>
</message>
<message>
<source>Lung resection changes</source>
<translation>肺切除後</translation>
</message>
<message>
<source>Lungs</source>
<translation>肺</translation>
</message>
<message>
<source>Lymphadenopathy</source>
<translation>リンパ節腫大</translation>
</message>
<message>
<source>Machine draft</source>
<translation>自動生成</translation>
</message>
<message>
<source>Machine draft, not reviewed</source>
<translation>自動生成・未レビュー</translation>
</message>
<message>
<source>Male</source>
<translation>男性</translation>
</message>
<message>
<source>Malignancy</source>
<translation>悪性腫瘍</translation>
</message>
<message>
<source>Malpositioned tube or line</source>
<translation>チューブ・カテーテルの位置異常</translation>
</message>
<message>
<source>Manual</source>
<translation>マニュアル</translation>
</message>
<message>
<source>March 4</source>
<translation>3月4日</translation>
</message>
<message>
<source>Mark as reviewed</source>
<translation>レビュー済みにする</translation>
</message>
<message>
<source>Mark reviewed</source>
<translation>レビュー完了</translation>
</message>
<message>
<source>Mark reviewed anyway</source>
<translation>このまま確認済みにする</translation>
</message>
<message>
<source>Marked +</source>
<translation>+ を付ける</translation>
</message>
<message>
<source>Marked only by annotator {name}</source>
<translation>アノテーター {name} のみが付与</translation>
</message>
<message>
<source>Mass</source>
<translation>腫瘤</translation>
</message>
<message>
<source>Mastectomy</source>
<translation>乳房切除後</translation>
</message>
<message>
<source>Matches: {count}</source>
<translation>{count} 件</translation>
</message>
<message>
<source>May be appropriate</source>
<translation>場合により適切</translation>
</message>
<message>
<source>Mean score</source>
<translation>平均スコア</translation>
</message>
<message>
<source>Mean score by reader and quarter</source>
<translation>読影医・四半期別の平均スコア</translation>
</message>
<message>
<source>Meant: {spelling}</source>
<translation>訂正: {spelling}</translation>
</message>
<message>
<source>Measure</source>
<translation>指標</translation>
</message>
<message>
<source>Measurement</source>
<translation>計測値</translation>
</message>
<message>
<source>Measurements and findings</source>
<translation>計測値と所見</translation>
</message>
<message>
<source>MedNER-J's C and CN became d, positive and negative</source>
<translation>MedNER-J の C と CN は、d の陽性と陰性に変換しました</translation>
</message>
<message>
<source>MedTxt XML</source>
<translation>MedTxt XML</translation>
</message>
<message>
<source>Median {median:g}</source>
<translation>中央値 {median:g}</translation>
</message>
<message>
<source>Mediastinal</source>
<translation>縦隔</translation>
</message>
<message>
<source>Mediastinal mass</source>
<translation>縦隔腫瘤</translation>
</message>
<message>
<source>Mediastinal opacity</source>
<translation>縦隔の陰影</translation>
</message>
<message>
<source>Mediastinal shift</source>
<translation>縦隔偏位</translation>
</message>
<message>
<source>Mediastinal widening</source>
<translation>縦隔拡大</translation>
</message>
<message>
<source>Mediastinum</source>
<translation>縦隔</translation>
</message>
<message>
<source>Mediastinum and hila</source>
<translation>縦隔・肺門</translation>
</message>
<message>
<source>Medicine</source>
<translation>薬品名</translation>
</message>
<message>
<source>Medium</source>
<translation>中</translation>
</message>
<message>
<source>Men</source>
<translation>男性</translation>
</message>
<message>
<source>Messages that hold no result were passed over ({count:,} in all).</source>
<translation>結果を含まないメッセージをスキップしました（計 {count:,} 件）。</translation>
</message>
<message>
<source>Metastases</source>
<translation>転移</translation>
</message>
<message>
<source>Mid zone</source>
<translation>中肺野</translation>
</message>
<message>
<source>Middle lobe</source>
<translation>中葉</translation>
</message>
<message>
<source>Mild</source>
<translation>軽度</translation>
</message>
<message>
<source>Mild to moderate</source>
<translation>軽度〜中等度</translation>
</message>
<message>
<source>Miliary nodules</source>
<translation>粟粒影</translation>
</message>
<message>
<source>Missing</source>
<translation>記載漏れ</translation>
</message>
<message>
<source>Mitral</source>
<translation>僧帽弁</translation>
</message>
<message>
<source>Mitral A velocity</source>
<translation>A 波速度</translation>
</message>
<message>
<source>Mitral E velocity</source>
<translation>E 波速度</translation>
</message>
<message>
<source>Mitral mean gradient</source>
<translation>僧帽弁平均圧較差</translation>
</message>
<message>
<source>Mitral peak gradient</source>
<translation>僧帽弁最大圧較差</translation>
</message>
<message>
<source>Mitral pressure half-time</source>
<translation>僧帽弁圧半減時間</translation>
</message>
<message>
<source>Mitral prosthesis</source>
<translation>僧帽弁位人工弁</translation>
</message>
<message>
<source>Mitral regurgitant orifice</source>
<translation>僧帽弁逆流弁口面積</translation>
</message>
<message>
<source>Mitral regurgitant volume</source>
<translation>僧帽弁逆流量</translation>
</message>
<message>
<source>Mitral regurgitation</source>
<translation>僧帽弁逆流</translation>
</message>
<message>
<source>Mitral stenosis</source>
<translation>僧帽弁狭窄</translation>
</message>
<message>
<source>Mitral valve</source>
<translation>僧帽弁</translation>
</message>
<message>
<source>Mitral valve area</source>
<translation>僧帽弁口面積</translation>
</message>
<message>
<source>Mitral vena contracta</source>
<translation>僧帽弁逆流縮流部幅</translation>
</message>
<message>
<source>Modalities that are not on an entity's last token were left out</source>
<translation>エンティティの末尾以外のトークンに付いたモダリティを省略しました</translation>
</message>
<message>
<source>Modality</source>
<translation>モダリティ</translation>
</message>
<message>
<source>Model for Annotate</source>
<translation>アノテーション用モデル</translation>
</message>
<message>
<source>Model for Audit</source>
<translation>監査用モデル</translation>
</message>
<message>
<source>Model for Draft</source>
<translation>下書き用モデル</translation>
</message>
<message>
<source>Model {name}</source>
<translation>モデル {name}</translation>
</message>
<message>
<source>Models and guidelines</source>
<translation>モデルとガイドライン</translation>
</message>
<message>
<source>Moderate</source>
<translation>中等度</translation>
</message>
<message>
<source>Moderate to severe</source>
<translation>中等度〜高度</translation>
</message>
<message>
<source>Modify</source>
<translation>修飾</translation>
</message>
<message>
<source>More than one column could hold the reports: {names}. {advice}</source>
<translation>レポートの列の候補が複数あります: {names}。{advice}</translation>
</message>
<message>
<source>Most to check first</source>
<translation>要確認の多い順</translation>
</message>
<message>
<source>Most urgent first</source>
<translation>緊急度の高い順</translation>
</message>
<message>
<source>Move down</source>
<translation>下へ移動</translation>
</message>
<message>
<source>Move the end left</source>
<translation>終端を左へ</translation>
</message>
<message>
<source>Move the end right</source>
<translation>終端を右へ</translation>
</message>
<message>
<source>Move the start left</source>
<translation>始端を左へ</translation>
</message>
<message>
<source>Move the start right</source>
<translation>始端を右へ</translation>
</message>
<message>
<source>Move up</source>
<translation>上へ移動</translation>
</message>
<message>
<source>Multilobar</source>
<translation>多葉性</translation>
</message>
<message>
<source>Multiple</source>
<translation>多発</translation>
</message>
<message>
<source>My normal report</source>
<translation>自分の正常レポート</translation>
</message>
<message>
<source>Name</source>
<translation>名前</translation>
</message>
<message>
<source>Name a label</source>
<translation>項目名の指定</translation>
</message>
<message>
<source>Name the finding that this describes: {words}</source>
<translation>どの所見の説明かを入力してください: {words}</translation>
</message>
<message>
<source>Neck</source>
<translation>頸部</translation>
</message>
<message>
<source>Neurostimulator</source>
<translation>神経刺激装置</translation>
</message>
<message>
<source>Never</source>
<translation>対象外</translation>
</message>
<message>
<source>New</source>
<translation>新規</translation>
</message>
<message>
<source>New items in the list: {count:,}.</source>
<translation>一覧に {count:,} 件を追加しました。</translation>
</message>
<message>
<source>New pack</source>
<translation>新パック</translation>
</message>
<message>
<source>New: {new:,}. Already here: {known:,}. Unreadable: {failed:,}.</source>
<translation>新規 {new:,} 件、登録済み {known:,} 件、読み込み不可 {failed:,} 件。</translation>
</message>
<message>
<source>Next document</source>
<translation>次の文書</translation>
</message>
<message>
<source>Next entity</source>
<translation>次のエンティティ</translation>
</message>
<message>
<source>Next film</source>
<translation>次の画像</translation>
</message>
<message>
<source>Next item</source>
<translation>次の項目</translation>
</message>
<message>
<source>Next least confident</source>
<translation>次に確信度の低い箇所</translation>
</message>
<message>
<source>Next match (F3)</source>
<translation>次を検索 (F3)</translation>
</message>
<message>
<source>Next or previous field to confirm</source>
<translation>次または前の要確認箇所</translation>
</message>
<message>
<source>Next relation from this entity</source>
<translation>このエンティティからの次の関係</translation>
</message>
<message>
<source>Nipple shadow</source>
<translation>乳頭陰影</translation>
</message>
<message>
<source>No GPU here can run the model. Use the device auto or cpu.</source>
<translation>モデルを実行できる GPU がありません。デバイスを自動選択か CPU にしてください。</translation>
</message>
<message>
<source>No acute finding.</source>
<translation>急性所見はありません。</translation>
</message>
<message>
<source>No clinical difference was found.</source>
<translation>臨床的な相違はありません。</translation>
</message>
<message>
<source>No column looks like report text. Its columns are {headers}. {advice}</source>
<translation>レポート本文らしい列がありません。列は {headers} です。{advice}</translation>
</message>
<message>
<source>No date</source>
<translation>日付なし</translation>
</message>
<message>
<source>No disagreement is selected. Q goes to the next.</source>
<translation>不一致が選択されていません。Q で次へ進みます。</translation>
</message>
<message>
<source>No draft. The checklist and report appear here once a chest radiograph has been read.</source>
<translation>下書きはありません。胸部 X 線画像を解析すると、チェックリストとレポートを表示します。</translation>
</message>
<message>
<source>No finding</source>
<translation>異常所見なし</translation>
</message>
<message>
<source>No finding is set.</source>
<translation>所見が設定されていません。</translation>
</message>
<message>
<source>No modality</source>
<translation>モダリティなし</translation>
</message>
<message>
<source>No new studies can come in. {cause}</source>
<translation>新しい検査を取り込めません。{cause}</translation>
</message>
<message>
<source>No patient class</source>
<translation>患者区分なし</translation>
</message>
<message>
<source>No patient details</source>
<translation>患者情報なし</translation>
</message>
<message>
<source>No patient details in these files</source>
<translation>ファイルに患者情報がありません</translation>
</message>
<message>
<source>No points off</source>
<translation>減点なし</translation>
</message>
<message>
<source>No prior report here has this finding.</source>
<translation>ここにある過去の報告には、この所見がありません。</translation>
</message>
<message>
<source>No reader</source>
<translation>読影医なし</translation>
</message>
<message>
<source>No reference</source>
<translation>参照なし</translation>
</message>
<message>
<source>No relation</source>
<translation>関係なし</translation>
</message>
<message>
<source>No report has both a study date and a signing date.</source>
<translation>検査日と署名日の両方があるレポートはありません。</translation>
</message>
<message>
<source>No rule found anything to flag.</source>
<translation>指摘はありません。</translation>
</message>
<message>
<source>No score</source>
<translation>スコアなし</translation>
</message>
<message>
<source>No times are labelled in this document.</source>
<translation>この文書には時間表現のラベルがありません。</translation>
</message>
<message>
<source>Nodular density</source>
<translation>結節様陰影</translation>
</message>
<message>
<source>Non-displaced</source>
<translation>転位なし</translation>
</message>
<message>
<source>None</source>
<translation>なし</translation>
</message>
<message>
<source>None of these has a result that can be written as {format}.</source>
<translation>{format} 形式で出力できる結果がありません。</translation>
</message>
<message>
<source>None was done</source>
<translation>未実施</translation>
</message>
<message>
<source>Normal</source>
<translation>正常</translation>
</message>
<message>
<source>Normal (F6)</source>
<translation>正常 (F6)</translation>
</message>
<message>
<source>Normal template</source>
<translation>正常テンプレート</translation>
</message>
<message>
<source>Not done, since the page was changing. Try again.</source>
<translation>画面の切り替え中だったため実行しませんでした。もう一度お試しください。</translation>
</message>
<message>
<source>Not drafted</source>
<translation>下書きなし</translation>
</message>
<message>
<source>Not marked as reviewed. {cause}</source>
<translation>レビューを完了しませんでした。{cause}</translation>
</message>
<message>
<source>Not mentioned</source>
<translation>記載なし</translation>
</message>
<message>
<source>Not needed for this study</source>
<translation>この検査では不要</translation>
</message>
<message>
<source>Not proposed: {name}, {probability}</source>
<translation>候補外: {name} {probability}</translation>
</message>
<message>
<source>Not recorded</source>
<translation>未記録</translation>
</message>
<message>
<source>Not reviewed</source>
<translation>未レビュー</translation>
</message>
<message>
<source>Not reviewed: {count:,}.</source>
<translation>未レビュー: {count:,} 件。</translation>
</message>
<message>
<source>Not settled</source>
<translation>未解決</translation>
</message>
<message>
<source>Not signed</source>
<translation>未署名</translation>
</message>
<message>
<source>Not signed as normal: the report has a finding. F9 signs it as it stands.</source>
<translation>報告に所見があるため、正常として署名しませんでした。F9 で現在の内容のまま署名します。</translation>
</message>
<message>
<source>Not signed: it changed while you were being asked.</source>
<translation>確認中に内容が変わったため、署名しませんでした。</translation>
</message>
<message>
<source>Not signed: the model must first read the study again.</source>
<translation>モデルによる再解析が済むまで、署名できません。</translation>
</message>
<message>
<source>Not signed: the report is being rewritten. Read it first.</source>
<translation>レポートを書き直し中のため、署名しませんでした。先に内容を確認してください。</translation>
</message>
<message>
<source>Not signed: there are amber sentences. Enter confirms one, and F6 says that there is nothing else.</source>
<translation>黄色の文が残っているため署名しませんでした。Enter で1文を確定し、F6 でほかに所見がないことを示します。</translation>
</message>
<message>
<source>Not signed: what you typed has changed the report. Read it, and sign again.</source>
<translation>署名していません。入力によりレポートが変わりました。確認してから、もう一度署名してください。</translation>
</message>
<message>
<source>Not signed: {name} has only just been opened.</source>
<translation>{name} は開いた直後のため、署名しませんでした。</translation>
</message>
<message>
<source>Not stated</source>
<translation>記載なし</translation>
</message>
<message>
<source>Not understood: {words}</source>
<translation>解釈できません: {words}</translation>
</message>
<message>
<source>Not well seen</source>
<translation>描出不良</translation>
</message>
<message>
<source>Notes</source>
<translation>メモ</translation>
</message>
<message>
<source>Notes and attributes that belong to no entity were left out</source>
<translation>どのエンティティにも属さないメモと属性を省略しました</translation>
</message>
<message>
<source>Nothing</source>
<translation>空の体系</translation>
</message>
<message>
<source>Nothing else (F6)</source>
<translation>ほかになし (F6)</translation>
</message>
<message>
<source>Nothing else: drop the proposals that you have not confirmed, and accept the rest as normal</source>
<translation>ほかになし: 未確定の提案を破棄し、残りを正常として確定します</translation>
</message>
<message>
<source>Nothing has changed.</source>
<translation>変更はありません。</translation>
</message>
<message>
<source>Nothing is left to check.</source>
<translation>確認するものは残っていません。</translation>
</message>
<message>
<source>Nothing that the audit reports</source>
<translation>監査対象の項目ではない</translation>
</message>
<message>
<source>Nothing to confirm</source>
<translation>要確認なし</translation>
</message>
<message>
<source>Nothing was copied: no item is chosen, or its result is not ready.</source>
<translation>項目が選択されていないか、結果がまだないため、コピーしませんでした。</translation>
</message>
<message>
<source>Nothing was found in this text. Check that the job at the right is the one you want.</source>
<translation>このテキストからは何も抽出されませんでした。右の作業の種類が正しいか確認してください。</translation>
</message>
<message>
<source>Nothing was pasted. Click in the report first, or choose Paste text for a new item.</source>
<translation>貼り付けませんでした。先にレポート内をクリックするか、新しい項目にするには「テキストを貼り付け」を選んでください。</translation>
</message>
<message>
<source>Now the other width</source>
<translation>次に、もう一方の幅を計測します</translation>
</message>
<message>
<source>Number against grade</source>
<translation>数値と重症度の矛盾</translation>
</message>
<message>
<source>OK</source>
<translation>OK</translation>
</message>
<message>
<source>Obscured heart border</source>
<translation>心陰影辺縁の不明瞭化</translation>
</message>
<message>
<source>Obstruction</source>
<translation>閉塞</translation>
</message>
<message>
<source>Offline · Not for clinical use</source>
<translation>オフライン · 臨床使用不可</translation>
</message>
<message>
<source>Offsets count code points, so turn on "Count grapheme clusters as one character" in doccano</source>
<translation>位置はコードポイントで数えているため、doccano で「Count grapheme clusters as one character」をオンにしてください</translation>
</message>
<message>
<source>Offsets were taken for {unit}, so check the entities after a character outside the BMP</source>
<translation>位置の単位を{unit}とみなしました。BMP 外の文字より後のエンティティを確認してください</translation>
</message>
<message>
<source>Old fracture</source>
<translation>陳旧性骨折</translation>
</message>
<message>
<source>Old granulomatous disease</source>
<translation>陳旧性肉芽腫性変化</translation>
</message>
<message>
<source>Old pack</source>
<translation>旧パック</translation>
</message>
<message>
<source>On signing, write</source>
<translation>署名時に書き出す形式</translation>
</message>
<message>
<source>Only a finding that is present or uncertain can have a side or degree.</source>
<translation>左右や程度は、「あり」または「疑い」の所見にのみ指定できます。</translation>
</message>
<message>
<source>Only a lateral view was given.</source>
<translation>側面像しかありません。</translation>
</message>
<message>
<source>Only a text can change its job, between Audit and Annotate.</source>
<translation>作業を変更できるのはテキストだけです（監査とアノテーションの間）。</translation>
</message>
<message>
<source>Only an echo report has a case review.</source>
<translation>症例レビューは心エコーレポートにのみ付けられます。</translation>
</message>
<message>
<source>Only an echo report's details can be corrected.</source>
<translation>基本情報を訂正できるのは心エコーレポートだけです。</translation>
</message>
<message>
<source>Only in the current one:</source>
<translation>現在の版のみ:</translation>
</message>
<message>
<source>Only in this revision:</source>
<translation>この版のみ:</translation>
</message>
<message>
<source>Only the reports that pass the list's filters</source>
<translation>一覧の絞り込み条件に合うレポートのみ</translation>
</message>
<message>
<source>Open</source>
<translation>開く</translation>
</message>
<message>
<source>Open files…</source>
<translation>ファイルを開く…</translation>
</message>
<message>
<source>Open folder…</source>
<translation>フォルダーを開く…</translation>
</message>
<message>
<source>Open images…</source>
<translation>画像を開く…</translation>
</message>
<message>
<source>Optional, such as: cough and fever</source>
<translation>任意。英語で入力（例: cough and fever）</translation>
</message>
<message>
<source>Order of the readers</source>
<translation>読影医の並び順</translation>
</message>
<message>
<source>Osteopenia</source>
<translation>骨量減少</translation>
</message>
<message>
<source>Other echo reports: {count:,}</source>
<translation>他の心エコーレポート {count:,} 件</translation>
</message>
<message>
<source>Our lab uses other limits</source>
<translation>当施設は別の基準値を使用</translation>
</message>
<message>
<source>Our lab's limits</source>
<translation>当施設の基準値</translation>
</message>
<message>
<source>Outgoing folder</source>
<translation>送信フォルダー</translation>
</message>
<message>
<source>Outpatient</source>
<translation>外来</translation>
</message>
<message>
<source>Outpatients</source>
<translation>外来</translation>
</message>
<message>
<source>Overall</source>
<translation>全体</translation>
</message>
<message>
<source>Overlay hidden</source>
<translation>オーバーレイ非表示</translation>
</message>
<message>
<source>PDF</source>
<translation>PDF</translation>
</message>
<message>
<source>PICC</source>
<translation>PICC</translation>
</message>
<message>
<source>PRIOR</source>
<translation>過去画像</translation>
</message>
<message>
<source>PRIOR, the day before</source>
<translation>過去画像（前日）</translation>
</message>
<message>
<source>PRIOR, the same day</source>
<translation>過去画像（同日）</translation>
</message>
<message>
<source>PRIOR, {count} days earlier</source>
<translation>過去画像（{count} 日前）</translation>
</message>
<message>
<source>PRIOR, {count} months earlier</source>
<translation>過去画像（{count} か月前）</translation>
</message>
<message>
<source>PRIOR, {count} years earlier</source>
<translation>過去画像（{count} 年前）</translation>
</message>
<message>
<source>Pacemaker</source>
<translation>ペースメーカー</translation>
</message>
<message>
<source>Paediatric</source>
<translation>小児</translation>
</message>
<message>
<source>Pan</source>
<translation>移動</translation>
</message>
<message>
<source>Paratracheal</source>
<translation>傍気管</translation>
</message>
<message>
<source>Paravalvular</source>
<translation>弁周囲</translation>
</message>
<message>
<source>Passed over what is neither an image nor a report ({count:,} in all): {names}</source>
<translation>画像でもレポートでもないものをスキップしました（計 {count:,} 件）: {names}</translation>
</message>
<message>
<source>Passed over, with no result in this format: {count:,}.</source>
<translation>この形式で出力できる結果がないためスキップ: {count:,} 件。</translation>
</message>
<message>
<source>Paste a reference</source>
<translation>参照レポートの貼り付け</translation>
</message>
<message>
<source>Paste or type the reference report.</source>
<translation>参照レポートを貼り付けるか入力してください。</translation>
</message>
<message>
<source>Paste text</source>
<translation>テキストを貼り付け</translation>
</message>
<message>
<source>Paste text…</source>
<translation>テキストを貼り付け…</translation>
</message>
<message>
<source>Patchy</source>
<translation>斑状</translation>
</message>
<message>
<source>Patent ductus</source>
<translation>動脈管開存</translation>
</message>
<message>
<source>Patent foramen ovale</source>
<translation>卵円孔開存</translation>
</message>
<message>
<source>Patient ID</source>
<translation>患者 ID</translation>
</message>
<message>
<source>Patient class</source>
<translation>患者区分</translation>
</message>
<message>
<source>Patient's name</source>
<translation>患者氏名</translation>
</message>
<message>
<source>Pectus deformity</source>
<translation>胸郭変形（漏斗胸・鳩胸）</translation>
</message>
<message>
<source>Pending</source>
<translation>保留</translation>
</message>
<message>
<source>Perforation</source>
<translation>穿孔</translation>
</message>
<message>
<source>Pericardial effusion</source>
<translation>心嚢液貯留</translation>
</message>
<message>
<source>Pericardial effusion depth</source>
<translation>心嚢液の厚さ</translation>
</message>
<message>
<source>Pericardium</source>
<translation>心膜</translation>
</message>
<message>
<source>Perihilar</source>
<translation>肺門周囲</translation>
</message>
<message>
<source>Plaque</source>
<translation>プラーク</translation>
</message>
<message>
<source>Pleura</source>
<translation>胸膜</translation>
</message>
<message>
<source>Pleural</source>
<translation>胸膜</translation>
</message>
<message>
<source>Pleural effusion</source>
<translation>胸水</translation>
</message>
<message>
<source>Pleural mass</source>
<translation>胸膜腫瘤</translation>
</message>
<message>
<source>Pleural plaques</source>
<translation>胸膜プラーク</translation>
</message>
<message>
<source>Pleural thickening</source>
<translation>胸膜肥厚</translation>
</message>
<message>
<source>Pneumomediastinum</source>
<translation>縦隔気腫</translation>
</message>
<message>
<source>Pneumonia</source>
<translation>肺炎</translation>
</message>
<message>
<source>Pneumopericardium</source>
<translation>心嚢気腫</translation>
</message>
<message>
<source>Pneumoperitoneum</source>
<translation>腹腔内遊離ガス</translation>
</message>
<message>
<source>Pneumothorax</source>
<translation>気胸</translation>
</message>
<message>
<source>Points</source>
<translation>減点</translation>
</message>
<message>
<source>Polarity overridden</source>
<translation>白黒を手動で反転</translation>
</message>
<message>
<source>Poor</source>
<translation>不良</translation>
</message>
<message>
<source>Portable</source>
<translation>ポータブル</translation>
</message>
<message>
<source>Posterior</source>
<translation>後</translation>
</message>
<message>
<source>Posterior wall thickness</source>
<translation>左室後壁厚</translation>
</message>
<message>
<source>Postsurgical changes</source>
<translation>術後変化</translation>
</message>
<message>
<source>Predictions were left out</source>
<translation>予測結果を省略しました</translation>
</message>
<message>
<source>Present</source>
<translation>あり</translation>
</message>
<message>
<source>Present and absent</source>
<translation>有無の矛盾</translation>
</message>
<message>
<source>Press a label's key, or click the label.</source>
<translation>ラベルのキーを押すか、ラベルをクリックします。</translation>
</message>
<message>
<source>Previous document</source>
<translation>前の文書</translation>
</message>
<message>
<source>Previous entity</source>
<translation>前のエンティティ</translation>
</message>
<message>
<source>Previous film</source>
<translation>前の画像</translation>
</message>
<message>
<source>Previous film, next film, enlarge</source>
<translation>前の画像、次の画像、拡大表示</translation>
</message>
<message>
<source>Previous flag, next flag</source>
<translation>前の指摘、次の指摘</translation>
</message>
<message>
<source>Previous item</source>
<translation>前の項目</translation>
</message>
<message>
<source>Previous match (Shift+F3)</source>
<translation>前を検索 (Shift+F3)</translation>
</message>
<message>
<source>Previous report, next report</source>
<translation>前のレポート、次のレポート</translation>
</message>
<message>
<source>Printed {name}.</source>
<translation>{name} を印刷しました。</translation>
</message>
<message>
<source>Print…</source>
<translation>印刷…</translation>
</message>
<message>
<source>Prior (F3)</source>
<translation>前回 (F3)</translation>
</message>
<message>
<source>Prior report</source>
<translation>過去のレポート</translation>
</message>
<message>
<source>Prior: {count} found (F3)</source>
<translation>前回: 所見 {count}件 (F3)</translation>
</message>
<message>
<source>Priority</source>
<translation>優先度</translation>
</message>
<message>
<source>Privacy</source>
<translation>プライバシー</translation>
</message>
<message>
<source>Probe insertion</source>
<translation>プローブ挿入</translation>
</message>
<message>
<source>Prolapse</source>
<translation>逸脱</translation>
</message>
<message>
<source>Prominent</source>
<translation>目立つ</translation>
</message>
<message>
<source>Prominent interstitial markings</source>
<translation>間質影の増強</translation>
</message>
<message>
<source>Prosthesis dysfunction</source>
<translation>人工弁機能不全</translation>
</message>
<message>
<source>Prosthetic heart valve</source>
<translation>人工弁</translation>
</message>
<message>
<source>Protocol</source>
<translation>プロトコル</translation>
</message>
<message>
<source>Pseudoaneurysm</source>
<translation>仮性瘤</translation>
</message>
<message>
<source>Pseudonyms replace names and IDs. Free text is not de-identified: check it before you share it.</source>
<translation>氏名と ID は仮名に置き換えます。本文は匿名化されないため、共有する前に確認してください。</translation>
</message>
<message>
<source>Pulmonary artery</source>
<translation>肺動脈</translation>
</message>
<message>
<source>Pulmonary artery catheter</source>
<translation>肺動脈カテーテル</translation>
</message>
<message>
<source>Pulmonary artery dilation</source>
<translation>肺動脈拡張</translation>
</message>
<message>
<source>Pulmonary artery enlargement</source>
<translation>肺動脈拡張</translation>
</message>
<message>
<source>Pulmonary contusion</source>
<translation>肺挫傷</translation>
</message>
<message>
<source>Pulmonary edema</source>
<translation>肺水腫</translation>
</message>
<message>
<source>Pulmonary embolism or infarct</source>
<translation>肺塞栓・肺梗塞</translation>
</message>
<message>
<source>Pulmonary fibrosis</source>
<translation>肺線維症</translation>
</message>
<message>
<source>Pulmonary hemorrhage</source>
<translation>肺出血</translation>
</message>
<message>
<source>Pulmonary hypertension</source>
<translation>肺高血圧</translation>
</message>
<message>
<source>Pulmonary nodule</source>
<translation>肺結節</translation>
</message>
<message>
<source>Pulmonary vascular congestion</source>
<translation>肺うっ血</translation>
</message>
<message>
<source>Pulmonic</source>
<translation>肺動脈弁</translation>
</message>
<message>
<source>Pulmonic regurgitation</source>
<translation>肺動脈弁逆流</translation>
</message>
<message>
<source>Pulmonic stenosis</source>
<translation>肺動脈弁狭窄</translation>
</message>
<message>
<source>Pulmonic valve</source>
<translation>肺動脈弁</translation>
</message>
<message>
<source>Put a comma between the findings in: {words}</source>
<translation>所見の間にコンマを入れてください: {words}</translation>
</message>
<message>
<source>Put the measurement in the report</source>
<translation>計測値をレポートに挿入</translation>
</message>
<message>
<source>Quality, out of 100</source>
<translation>品質（100 点満点）</translation>
</message>
<message>
<source>Quantity</source>
<translation>計測項目</translation>
</message>
<message>
<source>Quarter</source>
<translation>四半期</translation>
</message>
<message>
<source>Quit</source>
<translation>終了</translation>
</message>
<message>
<source>Quit and lose them</source>
<translation>変更を破棄して終了</translation>
</message>
<message>
<source>R</source>
<translation>右</translation>
</message>
<message>
<source>RA</source>
<translation>右房</translation>
</message>
<message>
<source>RA area</source>
<translation>右房面積</translation>
</message>
<message>
<source>RA dilation</source>
<translation>右房拡大</translation>
</message>
<message>
<source>RA pressure</source>
<translation>右房圧</translation>
</message>
<message>
<source>RV</source>
<translation>右室</translation>
</message>
<message>
<source>RV S'</source>
<translation>右室 S'</translation>
</message>
<message>
<source>RV diameter</source>
<translation>右室径</translation>
</message>
<message>
<source>RV dilation</source>
<translation>右室拡大</translation>
</message>
<message>
<source>RV fractional area change</source>
<translation>右室面積変化率</translation>
</message>
<message>
<source>RV hypertrophy</source>
<translation>右室肥大</translation>
</message>
<message>
<source>RV systolic dysfunction</source>
<translation>右室収縮障害</translation>
</message>
<message>
<source>RVEF</source>
<translation>RVEF</translation>
</message>
<message>
<source>RVSP</source>
<translation>RVSP</translation>
</message>
<message>
<source>RVSP, given tricuspid regurgitation</source>
<translation>三尖弁逆流例の RVSP</translation>
</message>
<message>
<source>RadGraph F1</source>
<translation>RadGraph F1</translation>
</message>
<message>
<source>Raised filling pressure</source>
<translation>充満圧上昇</translation>
</message>
<message>
<source>Rarely appropriate</source>
<translation>適切なことはまれ</translation>
</message>
<message>
<source>Read anyway</source>
<translation>このまま解析</translation>
</message>
<message>
<source>Read by the model</source>
<translation>モデルによる読み取り</translation>
</message>
<message>
<source>Read by the rule {rule}</source>
<translation>ルール {rule} による読み取り</translation>
</message>
<message>
<source>Read it again, and apply it</source>
<translation>再読み込みして適用</translation>
</message>
<message>
<source>Read the file again</source>
<translation>ファイルを再読み込み</translation>
</message>
<message>
<source>Reader</source>
<translation>読影医</translation>
</message>
<message>
<source>Readers left out, with the fewest reports: {count:,}.</source>
<translation>件数の少ない読影医 {count:,} 名は省略しています。</translation>
</message>
<message>
<source>Reading the reference</source>
<translation>参照レポートを解析中</translation>
</message>
<message>
<source>Reading the report…</source>
<translation>レポートを解析中…</translation>
</message>
<message>
<source>Reading the table</source>
<translation>表を読み込み中</translation>
</message>
<message>
<source>Readroom JSON Lines</source>
<translation>Readroom JSON Lines</translation>
</message>
<message>
<source>Readroom cannot decode its compression ({name}).</source>
<translation>この圧縮形式（{name}）はデコードできません。</translation>
</message>
<message>
<source>Readroom did not understand this sentence. Check that the normal impression still holds.</source>
<translation>この文を解釈できませんでした。正常という診断のままでよいか確認してください。</translation>
</message>
<message>
<source>Readroom did not understand where this device is. If it is misplaced, say so in the impression.</source>
<translation>このデバイスの位置を読み取れませんでした。位置異常であれば、診断に記載してください。</translation>
</message>
<message>
<source>Readroom failed unexpectedly ({fault}).</source>
<translation>予期しないエラーが発生しました（{fault}）。</translation>
</message>
<message>
<source>Readroom is already open, but is not answering. Switch to it, or close it and try again.</source>
<translation>Readroom はすでに起動していますが、応答がありません。起動中のウィンドウに切り替えるか、終了してからやり直してください。</translation>
</message>
<message>
<source>Readroom is not cleared or validated for clinical use.</source>
<translation>Readroom は臨床使用の承認も検証も受けていません。</translation>
</message>
<message>
<source>Readroom is not sure that this sentence rules out {finding}.</source>
<translation>この文が{finding}を否定しているか、Readroom には確信がありません。</translation>
</message>
<message>
<source>Readroom knows no finding called "{words}". Write a measurement as "EF &lt; 35".</source>
<translation>「{words}」という所見は登録されていません。計測値は「EF &lt; 35」のように書いてください。</translation>
</message>
<message>
<source>Readroom knows no measurement called "{words}".</source>
<translation>「{words}」という計測項目は登録されていません。</translation>
</message>
<message>
<source>Readroom misread the text</source>
<translation>Readroom の読み誤り</translation>
</message>
<message>
<source>Readroom read no result in the over-read, so compare the two yourself</source>
<translation>再読影から結果を読み取れなかったため、2つをご自身で比較してください</translation>
</message>
<message>
<source>Readroom reads DICOM, JPG, PNG, TXT, DOCX, PDF, CSV, XLSX, JSON and HL7, and this is none of them.</source>
<translation>読み込める形式は DICOM、JPG、PNG、TXT、DOCX、PDF、CSV、XLSX、JSON、HL7 で、このファイルはいずれでもありません。</translation>
</message>
<message>
<source>Readroom {version}. It works offline, and is not cleared or validated for clinical use.</source>
<translation>Readroom {version}。オフラインで動作します。臨床使用の承認も検証も受けていません。</translation>
</message>
<message>
<source>Real IDs, dates and patients' names, in place of pseudonyms</source>
<translation>仮名ではなく、実際の ID・日付・患者氏名を使う</translation>
</message>
<message>
<source>Reason</source>
<translation>理由</translation>
</message>
<message>
<source>Reason for stopping</source>
<translation>中止理由</translation>
</message>
<message>
<source>Reason: {reason}</source>
<translation>理由: {reason}</translation>
</message>
<message>
<source>Recalibrating takes {fewest} signed reports that this model has read, and there are {count}.</source>
<translation>再校正には、このモデルが解析した署名済みレポートが {fewest} 件必要ですが、{count} 件しかありません。</translation>
</message>
<message>
<source>Record</source>
<translation>記録</translation>
</message>
<message>
<source>Recorded elsewhere</source>
<translation>別の場所に記録済み</translation>
</message>
<message>
<source>Redo</source>
<translation>やり直す</translation>
</message>
<message>
<source>Reduced strain</source>
<translation>ストレイン低下</translation>
</message>
<message>
<source>Reference</source>
<translation>参照レポート</translation>
</message>
<message>
<source>Reference for {name}</source>
<translation>{name} の参照レポート</translation>
</message>
<message>
<source>Reference:</source>
<translation>参照:</translation>
</message>
<message>
<source>Reference: {cause}</source>
<translation>参照: {cause}</translation>
</message>
<message>
<source>Referrer</source>
<translation>依頼医</translation>
</message>
<message>
<source>Refresh the list</source>
<translation>一覧を更新</translation>
</message>
<message>
<source>Regional wall motion</source>
<translation>局所壁運動</translation>
</message>
<message>
<source>Relating from {source}</source>
<translation>「{source}」から関係付け中</translation>
</message>
<message>
<source>Relation graph</source>
<translation>関係グラフ</translation>
</message>
<message>
<source>Relation to the document's date</source>
<translation>文書作成日との関係</translation>
</message>
<message>
<source>Relation {number} lacks its reltype, arg1 or arg2.</source>
<translation>{number} 番目の関係に reltype、arg1、arg2 のいずれかがありません。</translation>
</message>
<message>
<source>Relation {number} names an id that no entity has, or that two have.</source>
<translation>{number} 番目の関係が、存在しないか重複している ID を参照しています。</translation>
</message>
<message>
<source>Relation {number} names an id that no entity has.</source>
<translation>{number} 番目の関係が、存在しない ID を参照しています。</translation>
</message>
<message>
<source>Relation {number} names {id}, and no entity has that tid.</source>
<translation>{number} 番目の関係が {id} を参照していますが、その tid のエンティティはありません。</translation>
</message>
<message>
<source>Relation {source} to {target} names a missing entity.</source>
<translation>{source} から {target} への関係が、存在しないエンティティを参照しています。</translation>
</message>
<message>
<source>Relations</source>
<translation>関係</translation>
</message>
<message>
<source>Relations across lines</source>
<translation>行をまたぐ関係</translation>
</message>
<message>
<source>Relations of tokens that are in no entity were left out</source>
<translation>エンティティに属さないトークンの関係を省略しました</translation>
</message>
<message>
<source>Relations whose ids fit several entities were given to the last of them before the relation</source>
<translation>ID が複数のエンティティに該当する関係は、その直前のエンティティに付けました</translation>
</message>
<message>
<source>Relations with no type were given the type "related"</source>
<translation>種類のない関係は「related」としました</translation>
</message>
<message>
<source>Remedy</source>
<translation>治療</translation>
</message>
<message>
<source>Remove</source>
<translation>削除</translation>
</message>
<message>
<source>Remove the last ruler</source>
<translation>直前の計測を削除</translation>
</message>
<message>
<source>Remove these from the workspace, with their edits and history? Items: {count:,}.</source>
<translation>{count:,} 件を、編集内容と履歴ごとワークスペースから削除しますか？</translation>
</message>
<message>
<source>Remove this finding</source>
<translation>この所見を削除</translation>
</message>
<message>
<source>Removed</source>
<translation>削除済み</translation>
</message>
<message>
<source>Remove…</source>
<translation>削除…</translation>
</message>
<message>
<source>Reopen</source>
<translation>再開</translation>
</message>
<message>
<source>Reopen the flag</source>
<translation>指摘を未判定に戻す</translation>
</message>
<message>
<source>Reopened. {name} reviewed it on {time}.</source>
<translation>編集を再開しました。{name} が {time} にレビューしています。</translation>
</message>
<message>
<source>Replace</source>
<translation>置き換える</translation>
</message>
<message>
<source>Replace the files that are in the way?</source>
<translation>既存のファイルを置き換えますか？</translation>
</message>
<message>
<source>Replace the workspace with {name}? The present one will be kept beside it, as last saved.</source>
<translation>ワークスペースを {name} で置き換えますか？現在のものは最後に保存した状態で同じ場所に残ります。</translation>
</message>
<message>
<source>Report ID</source>
<translation>レポート ID</translation>
</message>
<message>
<source>Report by hand</source>
<translation>手動で作成</translation>
</message>
<message>
<source>Report of {date}</source>
<translation>{date} のレポート</translation>
</message>
<message>
<source>Report text</source>
<translation>レポート本文</translation>
</message>
<message>
<source>Report text, in one column or several</source>
<translation>レポート本文（複数の列も可）</translation>
</message>
<message>
<source>Reports</source>
<translation>レポート数</translation>
</message>
<message>
<source>Reports by score</source>
<translation>スコアの分布</translation>
</message>
<message>
<source>Reports scored</source>
<translation>採点済みレポート</translation>
</message>
<message>
<source>Reports with decided flags or a case review: {count:,}.</source>
<translation>フラグの判断または症例レビューがある報告: {count:,}件。</translation>
</message>
<message>
<source>Reset</source>
<translation>リセット</translation>
</message>
<message>
<source>Resolved</source>
<translation>消失</translation>
</message>
<message>
<source>Restore</source>
<translation>復元</translation>
</message>
<message>
<source>Restore a backup</source>
<translation>バックアップから復元</translation>
</message>
<message>
<source>Restore a backup…</source>
<translation>バックアップから復元…</translation>
</message>
<message>
<source>Restore this revision</source>
<translation>この版に戻す</translation>
</message>
<message>
<source>Restored. The workspace that it replaced is now {path}.</source>
<translation>復元しました。元のワークスペースは {path} にあります。</translation>
</message>
<message>
<source>Restoring…</source>
<translation>復元中…</translation>
</message>
<message>
<source>Results of the type {kind} that belong to no entity were left out</source>
<translation>どのエンティティにも属さない {kind} 型の結果を省略しました</translation>
</message>
<message>
<source>Resume</source>
<translation>再開</translation>
</message>
<message>
<source>Retained contrast</source>
<translation>造影剤の残存</translation>
</message>
<message>
<source>Retrocardiac</source>
<translation>心陰影背側</translation>
</message>
<message>
<source>Reverse</source>
<translation>向きを逆にする</translation>
</message>
<message>
<source>Review and next</source>
<translation>レビューして次へ</translation>
</message>
<message>
<source>Reviewed</source>
<translation>レビュー済み</translation>
</message>
<message>
<source>Reviewed by {name}, {time}</source>
<translation>{name} がレビュー（{time}）</translation>
</message>
<message>
<source>Reviewed or amended</source>
<translation>レビュー済み・改訂済み</translation>
</message>
<message>
<source>Reviewed, and left as they are: {count:,}.</source>
<translation>レビュー済みのため、そのままにしました: {count:,}件。</translation>
</message>
<message>
<source>Reviewed, and locked. Press Ctrl+E to change it.</source>
<translation>レビュー済みでロックされています。変更するには Ctrl+E を押してください。</translation>
</message>
<message>
<source>Reviewer</source>
<translation>レビュー者</translation>
</message>
<message>
<source>Reviewer's flags</source>
<translation>レビュー担当者の指摘</translation>
</message>
<message>
<source>Reviewer's flags: {flags}</source>
<translation>レビュー担当者の指摘: {flags}</translation>
</message>
<message>
<source>Reviewer's name</source>
<translation>レビュー者名</translation>
</message>
<message>
<source>Revision {revision} is not of item {key}.</source>
<translation>版 {revision} は項目 {key} のものではありません。</translation>
</message>
<message>
<source>Revisions</source>
<translation>版</translation>
</message>
<message>
<source>Rewriting</source>
<translation>書き直し中</translation>
</message>
<message>
<source>Rib</source>
<translation>肋骨</translation>
</message>
<message>
<source>Rib fracture</source>
<translation>肋骨骨折</translation>
</message>
<message>
<source>Rib variant</source>
<translation>肋骨の破格</translation>
</message>
<message>
<source>Right</source>
<translation>右</translation>
</message>
<message>
<source>Right atrium</source>
<translation>右房</translation>
</message>
<message>
<source>Right main bronchus</source>
<translation>右主気管支</translation>
</message>
<message>
<source>Right ventricle</source>
<translation>右室</translation>
</message>
<message>
<source>Right-sided aortic arch</source>
<translation>右側大動脈弓</translation>
</message>
<message>
<source>Rotate left</source>
<translation>左に回転</translation>
</message>
<message>
<source>Rotate right</source>
<translation>右に回転</translation>
</message>
<message>
<source>Rotated {degrees}°</source>
<translation>{degrees}° 回転</translation>
</message>
<message>
<source>Rounded</source>
<translation>円形</translation>
</message>
<message>
<source>Routine</source>
<translation>通常</translation>
</message>
<message>
<source>Rows: {count:,}</source>
<translation>{count:,} 行</translation>
</message>
<message>
<source>Rule: {rule}</source>
<translation>ルール: {rule}</translation>
</message>
<message>
<source>Ruler</source>
<translation>距離計測</translation>
</message>
<message>
<source>Run again</source>
<translation>再実行</translation>
</message>
<message>
<source>Run the model again</source>
<translation>モデルを再実行</translation>
</message>
<message>
<source>Run the model again on {count:,} items? Your edits stay, and what is signed does not change.</source>
<translation>{count:,} 件をモデルで再解析しますか？編集内容は残り、署名済みのものは変わりません。</translation>
</message>
<message>
<source>Running the model</source>
<translation>モデルを実行中</translation>
</message>
<message>
<source>Running the models: {done:,} of {total:,}</source>
<translation>モデルを実行中: {done:,} / {total:,}</translation>
</message>
<message>
<source>Rupture</source>
<translation>破裂</translation>
</message>
<message>
<source>STAT</source>
<translation>緊急</translation>
</message>
<message>
<source>SVG graph</source>
<translation>SVG グラフ</translation>
</message>
<message>
<source>Sarcoidosis</source>
<translation>サルコイドーシス</translation>
</message>
<message>
<source>Save</source>
<translation>保存</translation>
</message>
<message>
<source>Save a copy to edit, and use it…</source>
<translation>編集用のコピーを保存して使用…</translation>
</message>
<message>
<source>Save a copy to edit…</source>
<translation>編集用のコピーを保存…</translation>
</message>
<message>
<source>Save the graph as a picture</source>
<translation>グラフを画像として保存</translation>
</message>
<message>
<source>Save…</source>
<translation>保存…</translation>
</message>
<message>
<source>Say whether this is there or not: {words}</source>
<translation>あるかないかを明記してください: {words}</translation>
</message>
<message>
<source>Scarring</source>
<translation>瘢痕</translation>
</message>
<message>
<source>Scattered</source>
<translation>散在性</translation>
</message>
<message>
<source>Sclerosis</source>
<translation>硬化</translation>
</message>
<message>
<source>Scoliosis</source>
<translation>脊柱側弯</translation>
</message>
<message>
<source>Score</source>
<translation>スコア</translation>
</message>
<message>
<source>Score two packs that exist already</source>
<translation>作成済みの2つのパックを評価します</translation>
</message>
<message>
<source>Score {low}–{high}</source>
<translation>スコア {low}–{high}</translation>
</message>
<message>
<source>Score {score}</source>
<translation>スコア {score}</translation>
</message>
<message>
<source>Scored on the held-out texts: {count:,}.</source>
<translation>学習に使わなかった {count:,} 件のテキストで評価しました。</translation>
</message>
<message>
<source>Scores</source>
<translation>スコア</translation>
</message>
<message>
<source>Scoring…</source>
<translation>評価しています…</translation>
</message>
<message>
<source>Search</source>
<translation>検索</translation>
</message>
<message>
<source>Search (Ctrl+F)</source>
<translation>検索 (Ctrl+F)</translation>
</message>
<message>
<source>Search every text by annotation, compare annotators, set the label scheme, or train (Ctrl+K)</source>
<translation>全テキストのアノテーション検索、アノテーター間の比較、ラベル体系の設定、学習 (Ctrl+K)</translation>
</message>
<message>
<source>Second values of one entity's attribute were left out</source>
<translation>同じエンティティの属性の 2 つ目以降の値を省略しました</translation>
</message>
<message>
<source>Sedation</source>
<translation>鎮静</translation>
</message>
<message>
<source>Select all</source>
<translation>すべて選択</translation>
</message>
<message>
<source>Select some text or an entity first.</source>
<translation>先にテキストかエンティティを選択してください。</translation>
</message>
<message>
<source>Select text, then press a label's key. Drag from a tag to another entity to relate them.</source>
<translation>テキストを選択してラベルのキーを押します。タグから別のエンティティへドラッグすると関係を付けられます。</translation>
</message>
<message>
<source>Septal</source>
<translation>中隔</translation>
</message>
<message>
<source>Septal flattening</source>
<translation>中隔の扁平化</translation>
</message>
<message>
<source>Septal lines</source>
<translation>小葉間隔壁線</translation>
</message>
<message>
<source>Septal thickness</source>
<translation>心室中隔厚</translation>
</message>
<message>
<source>Set by a person</source>
<translation>人手で設定</translation>
</message>
<message>
<source>Settings</source>
<translation>設定</translation>
</message>
<message>
<source>Settings…</source>
<translation>設定…</translation>
</message>
<message>
<source>Settle the problem in the red bar</source>
<translation>赤いバーの問題を解決</translation>
</message>
<message>
<source>Severe</source>
<translation>高度</translation>
</message>
<message>
<source>Sex</source>
<translation>性別</translation>
</message>
<message>
<source>Shorthand that was not entered</source>
<translation>未確定の略語入力</translation>
</message>
<message>
<source>Shoulder arthroplasty</source>
<translation>肩関節置換術後</translation>
</message>
<message>
<source>Shoulder degeneration</source>
<translation>肩関節の変性</translation>
</message>
<message>
<source>Show changes</source>
<translation>変更点を表示</translation>
</message>
<message>
<source>Show each of the flag's quotations in turn</source>
<translation>指摘の引用箇所を順に表示</translation>
</message>
<message>
<source>Show every arc, or only those of the selection (G)</source>
<translation>すべての関係と、選択中の関係のみを切り替え (G)</translation>
</message>
<message>
<source>Show or hide the heat map</source>
<translation>ヒートマップの表示を切り替え</translation>
</message>
<message>
<source>Show the prior</source>
<translation>過去画像を表示</translation>
</message>
<message>
<source>Show the prior report</source>
<translation>前回のレポートを表示</translation>
</message>
<message>
<source>Show the prior, link its zoom and pan</source>
<translation>過去画像の表示、ズームと移動の連動</translation>
</message>
<message>
<source>Shunt</source>
<translation>短絡</translation>
</message>
<message>
<source>Shunt catheter</source>
<translation>シャントカテーテル</translation>
</message>
<message>
<source>Sign</source>
<translation>署名</translation>
</message>
<message>
<source>Sign and next</source>
<translation>署名して次へ</translation>
</message>
<message>
<source>Sign anyway</source>
<translation>このまま署名</translation>
</message>
<message>
<source>Sign as normal, and open the next</source>
<translation>正常として署名し、次を開く</translation>
</message>
<message>
<source>Sign as reviewed today by</source>
<translation>本日付でレビュー済みとして署名:</translation>
</message>
<message>
<source>Sign the addendum</source>
<translation>追記に署名</translation>
</message>
<message>
<source>Signed</source>
<translation>署名済み</translation>
</message>
<message>
<source>Signed by {name}, {time}</source>
<translation>{name} が署名（{time}）</translation>
</message>
<message>
<source>Signed in time</source>
<translation>期限内の署名</translation>
</message>
<message>
<source>Signed on</source>
<translation>署名日時</translation>
</message>
<message>
<source>Signed reports are waiting to go to the outgoing folder ({count}). {cause} Readroom keeps trying.</source>
<translation>署名済みレポート {count} 件が送信フォルダーへの書き出しを待っています。{cause}再試行を続けます。</translation>
</message>
<message>
<source>Significant differences from the reference: {count}</source>
<translation>参照レポートとの重要な相違: {count} 件</translation>
</message>
<message>
<source>Significant differences: {significant}. Minor: {minor}.</source>
<translation>重要な相違 {significant} 件、軽微な相違 {minor} 件。</translation>
</message>
<message>
<source>Simple, partial and complete</source>
<translation>simple / partial / complete</translation>
</message>
<message>
<source>Since the prior</source>
<translation>前回からの変化</translation>
</message>
<message>
<source>Situs and connections</source>
<translation>内臓心房位と各部の接続</translation>
</message>
<message>
<source>Skipped annotations were left out</source>
<translation>スキップされたアノテーションを省略しました</translation>
</message>
<message>
<source>Small</source>
<translation>小</translation>
</message>
<message>
<source>Snippets</source>
<translation>定型文</translation>
</message>
<message>
<source>Snippets and normal template</source>
<translation>定型文と正常テンプレート</translation>
</message>
<message>
<source>Soft tissue mass or swelling</source>
<translation>軟部腫瘤・腫脹</translation>
</message>
<message>
<source>Soft tissues</source>
<translation>軟部組織</translation>
</message>
<message>
<source>Some of these reports are still waiting for their scores ({count:,}).</source>
<translation>採点待ちのレポートがあります（{count:,} 件）。</translation>
</message>
<message>
<source>Some texts are left out until the model has read them.</source>
<translation>モデルがまだ読んでいないテキストは含まれていません。</translation>
</message>
<message>
<source>Something has no name yet.</source>
<translation>名前のない項目があります。</translation>
</message>
<message>
<source>Sonographer</source>
<translation>検査技師</translation>
</message>
<message>
<source>Sort</source>
<translation>並び順</translation>
</message>
<message>
<source>Spiculated</source>
<translation>スピキュラ状</translation>
</message>
<message>
<source>Spinal fusion</source>
<translation>脊椎固定術後</translation>
</message>
<message>
<source>Split the list</source>
<translation>列挙を分割</translation>
</message>
<message>
<source>Spontaneous echo contrast</source>
<translation>もやもやエコー</translation>
</message>
<message>
<source>Standard name</source>
<translation>標準名</translation>
</message>
<message>
<source>Start from</source>
<translation>読み込み</translation>
</message>
<message>
<source>Start or finish a relation</source>
<translation>関係付けを開始・完了</translation>
</message>
<message>
<source>Start page</source>
<translation>スタートページ</translation>
</message>
<message>
<source>Start the addendum</source>
<translation>追記を開始</translation>
</message>
<message>
<source>Starting to train…</source>
<translation>学習を開始しています…</translation>
</message>
<message>
<source>Starts at</source>
<translation>始点</translation>
</message>
<message>
<source>Stated</source>
<translation>記載あり</translation>
</message>
<message>
<source>Status</source>
<translation>状態</translation>
</message>
<message>
<source>Stent</source>
<translation>ステント</translation>
</message>
<message>
<source>Sternal fracture</source>
<translation>胸骨骨折</translation>
</message>
<message>
<source>Sternotomy changes</source>
<translation>胸骨切開後</translation>
</message>
<message>
<source>Sternotomy wires</source>
<translation>胸骨ワイヤー</translation>
</message>
<message>
<source>Stomach</source>
<translation>胃</translation>
</message>
<message>
<source>Stop</source>
<translation>中止</translation>
</message>
<message>
<source>Stop and quit</source>
<translation>中止して終了</translation>
</message>
<message>
<source>Stop using it</source>
<translation>使用をやめる</translation>
</message>
<message>
<source>Stopped.</source>
<translation>中止しました。</translation>
</message>
<message>
<source>Streaky</source>
<translation>索状</translation>
</message>
<message>
<source>Stress</source>
<translation>負荷</translation>
</message>
<message>
<source>Struck through</source>
<translation>取り消し線を引く</translation>
</message>
<message>
<source>Studies in, and signed reports out</source>
<translation>検査の受信と署名済みレポートの送信</translation>
</message>
<message>
<source>Study date</source>
<translation>検査日</translation>
</message>
<message>
<source>Study quality</source>
<translation>画質</translation>
</message>
<message>
<source>Study time</source>
<translation>検査時刻</translation>
</message>
<message>
<source>Subcarinal</source>
<translation>気管分岐下</translation>
</message>
<message>
<source>Subclavian</source>
<translation>鎖骨下</translation>
</message>
<message>
<source>Subcutaneous emphysema</source>
<translation>皮下気腫</translation>
</message>
<message>
<source>Subsegmental</source>
<translation>亜区域性</translation>
</message>
<message>
<source>Such as: wrong side, or prior film now available</source>
<translation>例: 左右の誤り、過去画像を入手した</translation>
</message>
<message>
<source>Suggestive of</source>
<translation>示唆</translation>
</message>
<message>
<source>Summary</source>
<translation>サマリー</translation>
</message>
<message>
<source>Superior vena cava</source>
<translation>上大静脈</translation>
</message>
<message>
<source>Support device</source>
<translation>医療デバイス</translation>
</message>
<message>
<source>Surgical clips</source>
<translation>手術クリップ</translation>
</message>
<message>
<source>Surgical hardware</source>
<translation>手術材料</translation>
</message>
<message>
<source>Swallowed battery or magnet</source>
<translation>電池・磁石の誤飲</translation>
</message>
<message>
<source>Symptoms</source>
<translation>症状</translation>
</message>
<message>
<source>System</source>
<translation>コード体系</translation>
</message>
<message>
<source>Systolic anterior motion</source>
<translation>収縮期前方運動</translation>
</message>
<message>
<source>TAPSE</source>
<translation>TAPSE</translation>
</message>
<message>
<source>TR peak gradient</source>
<translation>TR 最大圧較差</translation>
</message>
<message>
<source>TR peak velocity</source>
<translation>TR 最大血流速度</translation>
</message>
<message>
<source>Tab: next field · Enter: confirm it · Typing replaces it</source>
<translation>Tab: 次の箇所 · Enter: 確定 · 入力で置換</translation>
</message>
<message>
<source>Tab: {words}</source>
<translation>Tab: {words}</translation>
</message>
<message>
<source>Table of entities</source>
<translation>エンティティ一覧</translation>
</message>
<message>
<source>Tables</source>
<translation>表</translation>
</message>
<message>
<source>Tags with no text in them were left out</source>
<translation>テキストを含まないタグを省略しました</translation>
</message>
<message>
<source>Take</source>
<translation>採用</translation>
</message>
<message>
<source>Take back the last decision</source>
<translation>直前の判定を取り消す</translation>
</message>
<message>
<source>Takes effect at the next start.</source>
<translation>次回の起動時に反映されます。</translation>
</message>
<message>
<source>Tamponade</source>
<translation>心タンポナーデ</translation>
</message>
<message>
<source>Target heart rate</source>
<translation>目標心拍数</translation>
</message>
<message>
<source>Technical quality</source>
<translation>画質</translation>
</message>
<message>
<source>Technique</source>
<translation>撮影条件</translation>
</message>
<message>
<source>Templates</source>
<translation>テンプレート</translation>
</message>
<message>
<source>Tension pneumothorax</source>
<translation>緊張性気胸</translation>
</message>
<message>
<source>Test</source>
<translation>検査名</translation>
</message>
<message>
<source>Test item</source>
<translation>検査項目</translation>
</message>
<message>
<source>Test value</source>
<translation>検査値</translation>
</message>
<message>
<source>Text</source>
<translation>テキスト</translation>
</message>
<message>
<source>Texts</source>
<translation>テキスト</translation>
</message>
<message>
<source>Texts changed: {count:,}.</source>
<translation>{count:,} 件のテキストを変更しました。</translation>
</message>
<message>
<source>Texts put back: {count:,}.</source>
<translation>元に戻したテキスト: {count:,}。</translation>
</message>
<message>
<source>Texts that are in this export in more than one version: {count:,}. To export one, filter the list by reader.</source>
<translation>このエクスポートに複数の版が含まれるテキスト: {count:,}。1つの版だけを出力するには、一覧を読影医で絞り込んでください。</translation>
</message>
<message>
<source>Texts that both annotated: {count:,}. Only A: {a:,}. Only B: {b:,}. Kappa on modality: {kappa}.</source>
<translation>両者に共通のテキスト: {count:,} 件。A のみ: {a:,} 件。B のみ: {b:,} 件。モダリティのカッパ係数: {kappa}。</translation>
</message>
<message>
<source>Texts that have something that the scheme forbids: {count:,}.</source>
<translation>ラベル体系に反する箇所のあるテキスト: {count:,} 件。</translation>
</message>
<message>
<source>That is a code, so it has moved to its own field. Check the name.</source>
<translation>コードのため、コード欄に移しました。名称を確認してください。</translation>
</message>
<message>
<source>That key did nothing: it came too soon, or has no use here.</source>
<translation>そのキーは無効でした。押すのが早すぎたか、ここでは使えないキーです。</translation>
</message>
<message>
<source>That was the last to sign of those that the search or filters show.</source>
<translation>検索または絞り込みの結果のうち、署名が必要なものはこれで最後です。</translation>
</message>
<message>
<source>That was the last: no other study in the list is left to sign, priors aside.</source>
<translation>これが最後です。過去の検査を除き、一覧に未署名の検査はありません。</translation>
</message>
<message>
<source>That was the last: nothing else in the list is left to sign.</source>
<translation>これが最後です。一覧に未署名の項目はありません。</translation>
</message>
<message>
<source>That work is not of item {key}.</source>
<translation>その作業内容は項目 {key} のものではありません。</translation>
</message>
<message>
<source>The GPU failed, so the work continues on the CPU.</source>
<translation>GPU でエラーが発生したため、CPU で続行します。</translation>
</message>
<message>
<source>The IVC's size and collapse give an RA pressure of {expected} mmHg, but the report gives {stated}.</source>
<translation>下大静脈の径と虚脱から求めた右房圧は {expected} mmHg ですが、レポートでは {stated} です。</translation>
</message>
<message>
<source>The Japanese labels</source>
<translation>標準の日本語ラベル</translation>
</message>
<message>
<source>The PDF has no text layer: it is a scan or a picture. Export the report as text.</source>
<translation>この PDF は画像のみでテキストを含みません。レポートをテキストで出力してください。</translation>
</message>
<message>
<source>The PDF is damaged or cut short.</source>
<translation>PDF が破損しているか、途中で切れています。</translation>
</message>
<message>
<source>The PDF needs a password. Save a copy without one.</source>
<translation>PDF にパスワードが設定されています。パスワードなしで保存してください。</translation>
</message>
<message>
<source>The PDF's fonts do not say which letters they draw. Export the report as text.</source>
<translation>PDF のフォントに文字の対応情報がありません。レポートをテキストで書き出してください。</translation>
</message>
<message>
<source>The PDF's fonts lack some characters, which it shows by their Unicode numbers: {named}</source>
<translation>PDF のフォントにない文字は、Unicode の番号で表示します: {named}</translation>
</message>
<message>
<source>The Word document is damaged or cut short.</source>
<translation>Word 文書が破損しているか、途中で切れています。</translation>
</message>
<message>
<source>The addendum changes nothing. Make the change, or discard it.</source>
<translation>追記に変更がありません。変更を加えるか、破棄してください。</translation>
</message>
<message>
<source>The addendum has added images, so it cannot be discarded. Sign it.</source>
<translation>この追記は画像を追加しているため、破棄できません。署名してください。</translation>
</message>
<message>
<source>The addendum is open. Press Tab, or click in the report, to change it.</source>
<translation>追記を開始しました。Tab を押すか、レポートをクリックして編集してください。</translation>
</message>
<message>
<source>The annotations in these texts</source>
<translation>これらのテキストのアノテーション</translation>
</message>
<message>
<source>The attributes of entities that were moved, relabelled or deleted were left out</source>
<translation>移動・ラベル変更・削除されたエンティティの属性を省略しました</translation>
</message>
<message>
<source>The backup lacks signatures that were made since ({count:,}): {names}. Those reports may already have been sent. After restoring, look them up in the replaced workspace before you sign any again.</source>
<translation>このバックアップには、その後の署名 ({count:,}件) が含まれていません: {names}。それらの報告は送信済みの可能性があります。復元後は、署名し直す前に、置き換え前のワークスペースで確認してください。</translation>
</message>
<message>
<source>The body says {body}, but the conclusion leaves it out.</source>
<translation>本文には {body} とありますが、結論にはありません。</translation>
</message>
<message>
<source>The body says {body}, but the conclusion says {conclusion}.</source>
<translation>本文には {body} とありますが、結論では {conclusion} です。</translation>
</message>
<message>
<source>The calendar has no such date.</source>
<translation>その日付は存在しません。</translation>
</message>
<message>
<source>The device must be auto, cpu or gpu, not {name}.</source>
<translation>デバイスには {name} ではなく、auto、cpu、gpu のいずれかを指定してください。</translation>
</message>
<message>
<source>The disk that holds {path} is full. Free some space, then try again.</source>
<translation>{path} のあるディスクがいっぱいです。空き容量を増やして再試行してください。</translation>
</message>
<message>
<source>The document has no entity {id}.</source>
<translation>この文書にエンティティ {id} はありません。</translation>
</message>
<message>
<source>The document's date</source>
<translation>文書作成日</translation>
</message>
<message>
<source>The documents follow different label schemes, so none was saved with them.</source>
<translation>文書ごとにラベル体系が異なるため、ラベル体系は保存しませんでした。</translation>
</message>
<message>
<source>The draft is of another study than {id}.</source>
<translation>この下書きは {id} とは別の検査のものです。</translation>
</message>
<message>
<source>The earlier report was filed under {number}. Have the receiving system withdraw it there.</source>
<translation>以前のレポートは {number} で登録されています。受信側のシステムでそちらを取り消してください。</translation>
</message>
<message>
<source>The file</source>
<translation>ファイル</translation>
</message>
<message>
<source>The file does not declare the character set of its text, so it was read as {encoding}. Check the name.</source>
<translation>ファイルに文字セットの指定がないため、{encoding} として読みました。氏名を確認してください。</translation>
</message>
<message>
<source>The file does not say whether bone is white. If it looks like a negative, invert it.</source>
<translation>骨が白いかどうかの情報がファイルにありません。白黒が逆に見える場合は反転してください。</translation>
</message>
<message>
<source>The file has changed since it was opened. Open it again.</source>
<translation>開いた後にファイルが変更されました。開き直してください。</translation>
</message>
<message>
<source>The file has several frames, and only the first is read.</source>
<translation>複数のフレームがあります。最初のフレームのみ読み込みます。</translation>
</message>
<message>
<source>The file is empty.</source>
<translation>ファイルが空です。</translation>
</message>
<message>
<source>The file's VOI table is unusable, so a linear window is shown.</source>
<translation>ファイルの VOI テーブルが使えないため、線形のウィンドウで表示します。</translation>
</message>
<message>
<source>The file's overlay is damaged, so a marker may be missing.</source>
<translation>ファイルのオーバーレイが破損しているため、マーカーが欠けている可能性があります。</translation>
</message>
<message>
<source>The file's shutter is unusable, so the whole picture is shown.</source>
<translation>ファイルのシャッターが使えないため、画像全体を表示します。</translation>
</message>
<message>
<source>The file's tags disagree on whether bone is white. If it looks like a negative, invert it.</source>
<translation>白黒の向きを示すタグが矛盾しています。ネガに見える場合は反転してください。</translation>
</message>
<message>
<source>The file's window would show a blank picture, so another is shown.</source>
<translation>ファイルのウィンドウでは何も見えないため、別の設定で表示します。</translation>
</message>
<message>
<source>The files go into a folder named {name}.</source>
<translation>ファイルはフォルダー {name} に保存されます。</translation>
</message>
<message>
<source>The files quote the reports and your notes, which are not de-identified.</source>
<translation>ファイルにはレポートの引用とメモが入り、これらは匿名化されません。</translation>
</message>
<message>
<source>The files will name the patients.</source>
<translation>ファイルに患者の識別情報が入ります。</translation>
</message>
<message>
<source>The film looks abnormal to the model, which cannot name a finding.</source>
<translation>モデルはこの画像を異常と判定しましたが、所見は特定できません。</translation>
</message>
<message>
<source>The findings are empty.</source>
<translation>所見が空です。</translation>
</message>
<message>
<source>The findings do not give this side.</source>
<translation>所見にはこの側が書かれていません。</translation>
</message>
<message>
<source>The findings give this size in another unit.</source>
<translation>所見ではこの大きさが別の単位で書かれています。</translation>
</message>
<message>
<source>The flag is right, and its points stay off. F7 goes to the flags.</source>
<translation>指摘は正しく、減点を維持します。</translation>
</message>
<message>
<source>The flag is wrong or does not matter, and its points are given back.</source>
<translation>指摘は誤りか問題のないもので、減点を取り消します。</translation>
</message>
<message>
<source>The folder has no annotated files, or cannot be listed.</source>
<translation>フォルダーにアノテーション付きファイルがないか、一覧を取得できません。</translation>
</message>
<message>
<source>The folder has no files that Readroom reads.</source>
<translation>フォルダーに読み込めるファイルがありません。</translation>
</message>
<message>
<source>The folder {folder} cannot be reached.</source>
<translation>フォルダー {folder} にアクセスできません。</translation>
</message>
<message>
<source>The heart looks to be on the right. Check that the film is not mirrored.</source>
<translation>心陰影が右側にあるように見えます。画像が左右反転していないか確認してください。</translation>
</message>
<message>
<source>The image is over the limit of {limit} megapixels.</source>
<translation>画像が上限（{limit} メガピクセル）を超えています。</translation>
</message>
<message>
<source>The image is raw detector data, not meant for reading.</source>
<translation>検出器の未処理データで、読影用の画像ではありません。</translation>
</message>
<message>
<source>The images do not say how the patient's name is encoded, so check its spelling.</source>
<translation>患者氏名の文字コードが画像に記録されていません。表記を確認してください。</translation>
</message>
<message>
<source>The images do not say how the patient's name is encoded, so its bytes were copied.</source>
<translation>患者氏名の文字コードが画像に記録されていないため、バイト列をそのままコピーしました。</translation>
</message>
<message>
<source>The images give no patient ID, so the report must be matched to its patient by hand.</source>
<translation>画像に患者 ID がないため、レポートと患者を手動で照合してください。</translation>
</message>
<message>
<source>The images name no DICOM study, so the report is a new study of its own.</source>
<translation>画像に DICOM の検査情報がないため、レポートは独立した検査になります。</translation>
</message>
<message>
<source>The impression is empty.</source>
<translation>診断が空です。</translation>
</message>
<message>
<source>The intended spelling. The text itself stays as written.</source>
<translation>正しい表記を入力してください。本文は変更されません。</translation>
</message>
<message>
<source>The items are deleted, and their traces will be cleared from the file at the next start.</source>
<translation>項目を削除しました。ファイル内の痕跡は次回の起動時に消去します。</translation>
</message>
<message>
<source>The key "{key}" was not understood, and was left out</source>
<translation>キー「{key}」を解釈できなかったため、省略しました</translation>
</message>
<message>
<source>The label {label} has no modality '{value}'.</source>
<translation>ラベル {label} にモダリティ「{value}」はありません。</translation>
</message>
<message>
<source>The list cannot be sorted by {order}. Choose from {orders}.</source>
<translation>{order} では並べ替えられません。{orders} から選んでください。</translation>
</message>
<message>
<source>The list has no scored echo reports. Open a folder or a file of them, or clear the filters.</source>
<translation>リストに採点済みの心エコーレポートがありません。フォルダーかファイルを開くか、絞り込みを解除してください。</translation>
</message>
<message>
<source>The list has the keys. Press Tab to give them to the page.</source>
<translation>キー入力は一覧に送られています。Tab を押すとページに移ります。</translation>
</message>
<message>
<source>The message is cut short.</source>
<translation>メッセージが途中で切れています。</translation>
</message>
<message>
<source>The model did not clear this film, so an all-clear is yours to give.</source>
<translation>モデルはこの画像を正常とは判定していません。正常かどうかはご自身で判断してください。</translation>
</message>
<message>
<source>The model did not propose this. The faint map marks only the likeliest place.</source>
<translation>モデルはこの所見を候補に挙げていません。淡い色は最も可能性の高い位置を示すだけです。</translation>
</message>
<message>
<source>The model found this film abnormal. Describe what you see, or dismiss it.</source>
<translation>モデルはこの画像を異常と判定しました。所見を記載するか、却下してください。</translation>
</message>
<message>
<source>The model has not read every film, so the draft is not of the whole study.</source>
<translation>モデルが解析していない画像があるため、下書きは検査全体を反映していません。</translation>
</message>
<message>
<source>The model has not read this study.</source>
<translation>この検査はモデルで解析されていません。</translation>
</message>
<message>
<source>The model pack {path} follows the scheme {scheme}, which this release does not have.</source>
<translation>モデルパック {path} はラベル体系 {scheme} を使いますが、このリリースには含まれていません。</translation>
</message>
<message>
<source>The model pack {path} has a damaged {file}: {fault}.</source>
<translation>モデルパック {path} の {file} が破損しています: {fault}。</translation>
</message>
<message>
<source>The model pack {path} has format {version}, and this release reads up to {newest}.</source>
<translation>モデルパック {path} は形式 {version} ですが、このリリースが読めるのは {newest} までです。</translation>
</message>
<message>
<source>The model pack {path} has format {version}, which is no longer read. Train it again.</source>
<translation>モデルパック {path} の形式 {version} には対応していません。学習し直してください。</translation>
</message>
<message>
<source>The model pack {path} has outputs that the scheme {scheme} lacks: {names}.</source>
<translation>モデルパック {path} に、ラベル体系 {scheme} にない出力があります: {names}。</translation>
</message>
<message>
<source>The model pack {path} is damaged: {file} cannot be read.</source>
<translation>モデルパック {path} が破損しています: {file} を読み込めません。</translation>
</message>
<message>
<source>The model pack {path} is damaged: {file} does not match its checksum.</source>
<translation>モデルパック {path} が壊れています（{file} のチェックサムが一致しません）。</translation>
</message>
<message>
<source>The model pack {path} is for {job}, and this job needs one for {wanted}.</source>
<translation>モデルパック {path} は {job} 用です。この作業には {wanted} 用が必要です。</translation>
</message>
<message>
<source>The model proposed {finding} ({percent}%), and the report has no acute finding.</source>
<translation>モデルは{finding} ({percent}%) を提案しましたが、報告に急性の所見がありません。</translation>
</message>
<message>
<source>The model was run on another text than the one that was edited.</source>
<translation>モデルが解析したテキストは、編集したものと異なります。</translation>
</message>
<message>
<source>The model's calibrated probability. Your choices do not change it.</source>
<translation>較正済みのモデルの確率です。選択を変えても変わりません。</translation>
</message>
<message>
<source>The model's result could not be saved.</source>
<translation>モデルの結果を保存できませんでした。</translation>
</message>
<message>
<source>The name is not valid.</source>
<translation>名前が正しくありません。</translation>
</message>
<message>
<source>The name {name} is given twice.</source>
<translation>名前 {name} が重複しています。</translation>
</message>
<message>
<source>The new pack reads whatever is added or run again. Settings can change that.</source>
<translation>今後の追加や再実行には新パックを使います。「設定」で変更できます。</translation>
</message>
<message>
<source>The order's result was cancelled.</source>
<translation>このオーダーの結果は取り消されています。</translation>
</message>
<message>
<source>The other films are shown. There is no draft until every film can be read.</source>
<translation>ほかの画像は表示しています。すべての画像を読み込めるまで、下書きは作成されません。</translation>
</message>
<message>
<source>The outgoing folder already held another report of this study, {earlier}. It is kept, and this one is {name}. Tell the receiver which stands.</source>
<translation>送信フォルダーにはこの検査の別の報告 {earlier} がすでにありました。それは残し、今回の報告は {name} としました。どちらが有効かを受信側に伝えてください。</translation>
</message>
<message>
<source>The outlined film has no length in millimetres, and no ratio, to put in the report.</source>
<translation>選択中の画像には、レポートに挿入できる長さ（mm）や比がありません。</translation>
</message>
<message>
<source>The over-read stands</source>
<translation>第二読影を採用</translation>
</message>
<message>
<source>The patient is a child, and the model learned from adults' films.</source>
<translation>小児の画像です。モデルは成人の画像で学習しています。</translation>
</message>
<message>
<source>The prior study has no signed report.</source>
<translation>前回の検査に署名済みレポートはありません。</translation>
</message>
<message>
<source>The prior's findings</source>
<translation>前回の所見</translation>
</message>
<message>
<source>The quick-entry line holds words that are not in the report. Enter or clear them.</source>
<translation>クイック入力欄に、レポートに入っていない語句があります。確定するか消去してください。</translation>
</message>
<message>
<source>The reason goes out with the amended report. The signed report stands until you sign the addendum.</source>
<translation>理由は改訂レポートに記載されます。追記に署名するまでは、署名済みのレポートが有効です。</translation>
</message>
<message>
<source>The reference must be the only report chosen, or the only one with the id {id}. Reports: {count:,}.</source>
<translation>参照には 1 件だけを選ぶか、ID が {id} のレポートを 1 件だけ含めてください（現在 {count:,} 件）。</translation>
</message>
<message>
<source>The report cannot be rewritten, since the catalogue no longer has its finding {name}. Set {variable} to the file that defines it, or remove that finding in the window.</source>
<translation>所見 {name} がカタログにないため、レポートを書き直せません。{variable} にその所見を定義したファイルを指定するか、ウィンドウでその所見を削除してください。</translation>
</message>
<message>
<source>The report cannot be signed while it has sentences to confirm ({count}).</source>
<translation>要確認の文（{count} 件）が残っているため、署名できません。</translation>
</message>
<message>
<source>The report does not say that its critical finding was communicated.</source>
<translation>緊急所見を連絡したという記載がありません。</translation>
</message>
<message>
<source>The report does not say who was told of this critical finding: {finding}.</source>
<translation>この緊急所見を誰に連絡したかが報告に書かれていません: {finding}。</translation>
</message>
<message>
<source>The report gives both {first} and {second}.</source>
<translation>{first} と {second} の両方が記載されています。</translation>
</message>
<message>
<source>The report gives {stated}, but the machine measured {measured}.</source>
<translation>レポートでは {stated} ですが、装置の計測値は {measured} です。</translation>
</message>
<message>
<source>The report has conflicts. {conflicts}</source>
<translation>レポートに矛盾があります。{conflicts}</translation>
</message>
<message>
<source>The report is cut short.</source>
<translation>レポートが途中で切れています。</translation>
</message>
<message>
<source>The report is empty.</source>
<translation>レポートが空です。</translation>
</message>
<message>
<source>The report is right as written</source>
<translation>レポートの記載どおりで正しい</translation>
</message>
<message>
<source>The report is safe. To see the images, open their folder again.</source>
<translation>レポートは保存されています。画像を見るには、フォルダーを開き直してください。</translation>
</message>
<message>
<source>The report is signed. Reopen it to change its review.</source>
<translation>このレポートは署名済みです。レビューを変更するには編集を再開してください。</translation>
</message>
<message>
<source>The report says both {first} and {second}.</source>
<translation>{first} と {second} の両方が記載されています。</translation>
</message>
<message>
<source>The report stands</source>
<translation>元のレポートを採用</translation>
</message>
<message>
<source>The report's text stays as it is. Each correction is logged, and opening the file again keeps it.</source>
<translation>レポートの本文は変わりません。訂正はログに記録され、ファイルを開き直しても保たれます。</translation>
</message>
<message>
<source>The same films have also come under another patient. Check whose they are.</source>
<translation>同じ画像が別の患者でも取り込まれています。誰の画像か確認してください。</translation>
</message>
<message>
<source>The samples are invented. Your work is saved on this computer as you go, and nothing is sent anywhere.</source>
<translation>サンプルは架空のものです。作業はこのコンピューターに随時保存され、外部には送信されません。</translation>
</message>
<message>
<source>The scheme does not let {label} have {name} {value} ({text}).</source>
<translation>このラベル体系では、{label} に {name} = {value} を指定できません（{text}）。</translation>
</message>
<message>
<source>The scheme does not let {relation} run from {source} to {target} ({words}).</source>
<translation>このラベル体系では、{source} から {target} へ関係 {relation} を付けられません（{words}）。</translation>
</message>
<message>
<source>The scheme has no label {label} ({text}).</source>
<translation>このラベル体系にラベル {label} はありません（{text}）。</translation>
</message>
<message>
<source>The scheme has no relation between {source} and {target}.</source>
<translation>このラベル体系には、{source} と {target} の間の関係がありません。</translation>
</message>
<message>
<source>The scheme that the texts follow now</source>
<translation>テキストが現在従っているスキーム</translation>
</message>
<message>
<source>The study has changed, and the model has not read it again yet.</source>
<translation>検査の変更後、モデルによる再解析がまだ終わっていません。</translation>
</message>
<message>
<source>The study has no accession number, so the receiving system may need it matched by hand.</source>
<translation>受付番号がないため、受信側のシステムで手作業の照合が必要になることがあります。</translation>
</message>
<message>
<source>The study has no patient ID, so the receiving system may need it matched by hand.</source>
<translation>患者 ID がないため、受信側のシステムで手作業の照合が必要になることがあります。</translation>
</message>
<message>
<source>The study has {count} images. A chest study may have up to {limit}.</source>
<translation>この検査には画像が {count} 枚あります。胸部検査の上限は {limit} 枚です。</translation>
</message>
<message>
<source>The table has a header but no rows.</source>
<translation>表に見出ししかありません。</translation>
</message>
<message>
<source>The table is empty.</source>
<translation>表が空です。</translation>
</message>
<message>
<source>The task has no text.</source>
<translation>タスクにテキストがありません。</translation>
</message>
<message>
<source>The text is empty.</source>
<translation>テキストが空です。</translation>
</message>
<message>
<source>The text is not English. Audit reads English echo reports; Annotate reads Japanese.</source>
<translation>英語のテキストではありません。監査は英語の心エコーレポート用です。日本語にはアノテーションを使ってください。</translation>
</message>
<message>
<source>The text is not in English. Audit reads English echo reports.</source>
<translation>英語のテキストではありません。監査の対象は英語の心エコーレポートです。</translation>
</message>
<message>
<source>The text is over the limit of {limit:,} characters.</source>
<translation>テキストが上限の {limit:,} 文字を超えています。</translation>
</message>
<message>
<source>The text no longer speaks of this, which you have not confirmed is absent: {finding}.</source>
<translation>「なし」と確認していない所見が、本文から消えています: {finding}。</translation>
</message>
<message>
<source>The text of {id} names another patient ID than its file does.</source>
<translation>{id} の本文の患者 ID が、ファイルの患者 ID と異なります。</translation>
</message>
<message>
<source>The text reads as the report of another test, so it cannot be audited as an echo report.</source>
<translation>別の検査のレポートのようです。心エコーレポートとしては監査できません。</translation>
</message>
<message>
<source>The text says nothing about the heart, so it cannot be audited as an echo report.</source>
<translation>心臓についての記載がないため、心エコーレポートとしては監査できません。</translation>
</message>
<message>
<source>The texts do not follow these changes yet.</source>
<translation>この変更はまだテキストに適用されていません。</translation>
</message>
<message>
<source>The texts have no annotations yet.</source>
<translation>テキストにまだアノテーションがありません。</translation>
</message>
<message>
<source>The watched folder cannot hold the outgoing folder or the workspace: Readroom would import its own files.</source>
<translation>監視フォルダーの中に送信フォルダーやワークスペースは置けません。Readroom が自分のファイルを取り込んでしまいます。</translation>
</message>
<message>
<source>The weights must be paper or code.</source>
<translation>重みには paper または code を指定してください。</translation>
</message>
<message>
<source>The window</source>
<translation>ウィンドウ</translation>
</message>
<message>
<source>The workbook is damaged or cut short.</source>
<translation>ブックが破損しているか、途中で切れています。</translation>
</message>
<message>
<source>The workbook needs a password. Save a copy without one.</source>
<translation>ブックにパスワードが設定されています。パスワードなしのコピーを保存してください。</translation>
</message>
<message>
<source>The workspace has no item {key}.</source>
<translation>ワークスペースに項目 {key} はありません。</translation>
</message>
<message>
<source>The workspace has no revision {key}.</source>
<translation>ワークスペースに版 {key} はありません。</translation>
</message>
<message>
<source>The {count:,} selected</source>
<translation>選択中の {count:,} 件</translation>
</message>
<message>
<source>The {job} model loads, but gives a wrong answer to its self-test.</source>
<translation>{job} モデルは読み込めましたが、自己診断の答えが正しくありません。</translation>
</message>
<message>
<source>There is no backup at {path}.</source>
<translation>{path} にバックアップはありません。</translation>
</message>
<message>
<source>There is no bundled label scheme {name}. There are {names}.</source>
<translation>同梱のラベル体系に {name} はありません。あるのは {names} です。</translation>
</message>
<message>
<source>There is no format {name}. The formats are {names}.</source>
<translation>{name} という形式はありません。形式は {names} です。</translation>
</message>
<message>
<source>There is no heat map for {name}.</source>
<translation>{name}のヒートマップはありません。</translation>
</message>
<message>
<source>There is no observation {name}. The nearest are {names}.</source>
<translation>{name} という所見はありません。近いものは {names} です。</translation>
</message>
<message>
<source>There is no result to review yet.</source>
<translation>レビューする結果がまだありません。</translation>
</message>
<message>
<source>There is no text or file to paste.</source>
<translation>貼り付けるテキストやファイルがありません。</translation>
</message>
<message>
<source>There is no workspace at {path}.</source>
<translation>{path} にワークスペースがありません。</translation>
</message>
<message>
<source>There is nothing to export: no item fits the choice.</source>
<translation>条件に合う項目がないため、エクスポートできません。</translation>
</message>
<message>
<source>These are a machine's measurements, to check its report against. Echo QA does not count them.</source>
<translation>レポートとの照合に使う装置の計測値です。心エコーQAの集計には含まれません。</translation>
</message>
<message>
<source>These figures will change. Reports still to be scored: {count:,}.</source>
<translation>未採点のレポートが {count:,} 件あるため、数値は今後変わります。</translation>
</message>
<message>
<source>These have no patient ID and will stay, but may be this patient's too ({count:,}): {names}. Remove any that are.</source>
<translation>次の項目は患者 ID がないため残りますが、この患者のものかもしれません ({count:,}件): {names}。該当するものは削除してください。</translation>
</message>
<message>
<source>These images are from different examinations, so they cannot be one study.</source>
<translation>別の検査の画像は 1 つにまとめられません。</translation>
</message>
<message>
<source>These images are of different patients, so they cannot be one study.</source>
<translation>別の患者の画像は 1 つの検査にまとめられません。</translation>
</message>
<message>
<source>These pages have no text layer and were not read: {numbers}.</source>
<translation>次のページはテキスト情報がないため、読み込みませんでした: {numbers}。</translation>
</message>
<message>
<source>These replaced workspaces cannot be opened, and may still hold the patient. Delete them:</source>
<translation>次の置き換え済みワークスペースは開けず、この患者のデータが残っている可能性があります。削除してください:</translation>
</message>
<message>
<source>These sheets were not read as reports: {names}.</source>
<translation>次のシートはレポートとして読み込みませんでした: {names}。</translation>
</message>
<message>
<source>These tags are malformed in the images, and were copied as they are: {tags}.</source>
<translation>画像の次のタグは形式が不正ですが、そのままコピーしました: {tags}。</translation>
</message>
<message>
<source>These tags are malformed in the images, and were left out: {tags}.</source>
<translation>画像の次のタグは形式が不正なため、省略しました: {tags}。</translation>
</message>
<message>
<source>These two have no text in common. Open the other annotator's export, which is kept beside yours.</source>
<translation>この 2 つに共通のテキストはありません。もう一方のアノテーターのエクスポートを開いてください。自分のものとは別に保存されます。</translation>
</message>
<message>
<source>They agree</source>
<translation>一致</translation>
</message>
<message>
<source>They disagree</source>
<translation>不一致</translation>
</message>
<message>
<source>Thickening</source>
<translation>肥厚</translation>
</message>
<message>
<source>This calls the study normal, beside {finding}.</source>
<translation>{finding}があるのに、正常と記載されています。</translation>
</message>
<message>
<source>This cannot be undone. The original files, exports and backups are not changed.</source>
<translation>この操作は元に戻せません。元のファイル、エクスポート、バックアップは変更されません。</translation>
</message>
<message>
<source>This does not say what became of the prior report's findings: {findings}.</source>
<translation>前回の報告にある所見がどうなったかが書かれていません: {findings}。</translation>
</message>
<message>
<source>This does not say which finding it describes.</source>
<translation>どの所見の説明かが書かれていません。</translation>
</message>
<message>
<source>This field cannot be confirmed as it stands. Type over it.</source>
<translation>この箇所はそのままでは確定できません。上書きして入力してください。</translation>
</message>
<message>
<source>This is an EARLIER study, of {day}. The patient's latest is of {later}.</source>
<translation>これは {day} の【過去の】検査です。この患者の最新の検査は {later} です。</translation>
</message>
<message>
<source>This is an over-read: what it does not restate is no difference</source>
<translation>第二読影として扱う（再記載のないものは相違としない）</translation>
</message>
<message>
<source>This is as you left it, and is not saved yet.</source>
<translation>入力途中の内容です。まだ保存されていません。</translation>
</message>
<message>
<source>This is under Technique or Comparison, but may describe an abnormality.</source>
<translation>撮影条件または比較の欄にありますが、異常を述べている可能性があります。</translation>
</message>
<message>
<source>This may describe an abnormality that the impression leaves out.</source>
<translation>診断に書かれていない異常を述べている可能性があります。</translation>
</message>
<message>
<source>This may describe an abnormality, but the impression also calls the study normal.</source>
<translation>異常を述べている可能性がありますが、診断では正常ともされています。</translation>
</message>
<message>
<source>This patient ID is also filed under another name: {names}. Check whose the other studies are.</source>
<translation>この患者 ID は別の氏名でも登録されています: {names}。ほかの検査が誰のものか確認してください。</translation>
</message>
<message>
<source>This patient has no dated report with a measurement.</source>
<translation>この患者には、日付と計測値のあるレポートがありません。</translation>
</message>
<message>
<source>This records a critical finding that is no longer in the report.</source>
<translation>この記録の対象である緊急所見は、現在のレポートにありません。</translation>
</message>
<message>
<source>This report</source>
<translation>このレポート</translation>
</message>
<message>
<source>This report was cancelled.</source>
<translation>このレポートは取り消されました。</translation>
</message>
<message>
<source>This report's order was cancelled. Echo QA does not count it.</source>
<translation>このレポートのオーダーは取り消されました。心エコーQAでは集計しません。</translation>
</message>
<message>
<source>This text cannot be changed just now.</source>
<translation>このテキストは現在変更できません。</translation>
</message>
<message>
<source>Thoracic</source>
<translation>胸椎</translation>
</message>
<message>
<source>Thrombus</source>
<translation>血栓</translation>
</message>
<message>
<source>Tick the labels that can take {name}.</source>
<translation>{name} を付けられるラベルにチェックを入れてください。</translation>
</message>
<message>
<source>Time</source>
<translation>時間表現</translation>
</message>
<message>
<source>Timeline</source>
<translation>タイムライン</translation>
</message>
<message>
<source>Timeliness</source>
<translation>署名の期限</translation>
</message>
<message>
<source>Tip</source>
<translation>先端</translation>
</message>
<message>
<source>Title</source>
<translation>表示名</translation>
</message>
<message>
<source>To any date</source>
<translation>終了日なし</translation>
</message>
<message>
<source>To check</source>
<translation>要確認</translation>
</message>
<message>
<source>To record an over-read, open a report and Compare.</source>
<translation>二次読影を記録するには、レポートを開いて「比較」を押します。</translation>
</message>
<message>
<source>To see each reader, import a table with a column of readers.</source>
<translation>読影医別に見るには、読影医の列を含む表をインポートしてください。</translation>
</message>
<message>
<source>To see those with no score, filter the list by the status Failed.</source>
<translation>スコアのないものは、一覧を状態「失敗」で絞り込むと確認できます。</translation>
</message>
<message>
<source>To {date}</source>
<translation>{date} まで</translation>
</message>
<message>
<source>Today's report has this finding in another place. Describe the change in words.</source>
<translation>今回のレポートには、この所見が別の部位にあります。変化は文章で記載してください。</translation>
</message>
<message>
<source>Too high</source>
<translation>浅すぎる</translation>
</message>
<message>
<source>Too low</source>
<translation>深すぎる</translation>
</message>
<message>
<source>Too many of its quotation marks are not closed.</source>
<translation>閉じられていない引用符が多すぎます。</translation>
</message>
<message>
<source>Toolbar</source>
<translation>ツールバー</translation>
</message>
<message>
<source>Trace</source>
<translation>ごく軽度</translation>
</message>
<message>
<source>Tracheal deviation</source>
<translation>気管偏位</translation>
</message>
<message>
<source>Tracheostomy tube</source>
<translation>気管切開チューブ</translation>
</message>
<message>
<source>Train</source>
<translation>学習</translation>
</message>
<message>
<source>Train and compare</source>
<translation>学習と比較</translation>
</message>
<message>
<source>Train the new pack, starting from the old one</source>
<translation>旧パックをもとに新パックを学習します</translation>
</message>
<message>
<source>Training and comparing, under Corpus: {news}</source>
<translation>「コーパス」の学習と比較: {news}</translation>
</message>
<message>
<source>Training needs PyTorch, which this copy of Readroom does not have. Install Readroom from its source folder with the command below, and open this workspace there. The pack that you train then works in any copy: choose it in Settings.</source>
<translation>学習には PyTorch が必要ですが、この Readroom には含まれていません。ソースフォルダーで次のコマンドを実行して Readroom をインストールし、そちらでこのワークスペースを開いてください。学習したパックは、どの Readroom でも「設定」で選べば使えます。</translation>
</message>
<message>
<source>Training takes three texts or more. Review some first.</source>
<translation>学習には3件以上のテキストが必要です。先にレビューを完了してください。</translation>
</message>
<message>
<source>Triage</source>
<translation>トリアージ</translation>
</message>
<message>
<source>Tricuspid</source>
<translation>三尖弁</translation>
</message>
<message>
<source>Tricuspid regurgitant orifice</source>
<translation>三尖弁逆流弁口面積</translation>
</message>
<message>
<source>Tricuspid regurgitant volume</source>
<translation>三尖弁逆流量</translation>
</message>
<message>
<source>Tricuspid regurgitation</source>
<translation>三尖弁逆流</translation>
</message>
<message>
<source>Tricuspid stenosis</source>
<translation>三尖弁狭窄</translation>
</message>
<message>
<source>Tricuspid valve</source>
<translation>三尖弁</translation>
</message>
<message>
<source>Tricuspid vena contracta</source>
<translation>三尖弁逆流縮流部幅</translation>
</message>
<message>
<source>Try a sample echo report</source>
<translation>心エコーのサンプルを試す</translation>
</message>
<message>
<source>Try again</source>
<translation>再試行</translation>
</message>
<message>
<source>Try sample Japanese texts</source>
<translation>日本語のサンプルを試す</translation>
</message>
<message>
<source>Tubes, lines and devices</source>
<translation>チューブ・カテーテル・デバイス</translation>
</message>
<message>
<source>Two different pictures have the same image UID. Both are kept: check that they are of one patient.</source>
<translation>異なる 2 枚の画像に同じ画像 UID が付いています。両方を残したので、同じ患者のものか確認してください。</translation>
</message>
<message>
<source>Two entities have the same id.</source>
<translation>2 つのエンティティの ID が同じです。</translation>
</message>
<message>
<source>Two snippets have the abbreviation {name}.</source>
<translation>略語 {name} が重複しています。</translation>
</message>
<message>
<source>Two studies named {id} have the same study UID, but differ in {detail}. They are kept as two studies.</source>
<translation>{id} という 2 つの検査は検査 UID が同じですが、{detail}が異なります。別々の検査として扱います。</translation>
</message>
<message>
<source>Two views</source>
<translation>2 方向</translation>
</message>
<message>
<source>Two-column CoNLL</source>
<translation>2 列の CoNLL</translation>
</message>
<message>
<source>Type "gone" for resolved, or "resid" for residual, in: {words}</source>
<translation>消失は "gone"、残存は "resid" と入力してください: {words}</translation>
</message>
<message>
<source>Type "no {words}" to deny it too, or press Enter again to affirm it.</source>
<translation>これも否定するには "no {words}" と入力し、肯定するにはもう一度 Enter を押してください。</translation>
</message>
<message>
<source>Type a reason, or press Down</source>
<translation>理由を入力、または ↓ で選択</translation>
</message>
<message>
<source>Type an abbreviation and a space in a report to insert its text. Choose one that is not a word.</source>
<translation>レポートで略語に続けてスペースを入力すると、本文が挿入されます。通常の単語と重ならない略語にしてください。</translation>
</message>
<message>
<source>Type findings, then F6 · Shift+F9: sign as normal</source>
<translation>所見を入力して F6 · Shift+F9: 正常として署名</translation>
</message>
<message>
<source>UTF-16 units</source>
<translation>UTF-16 コード単位</translation>
</message>
<message>
<source>Uncertain</source>
<translation>疑い</translation>
</message>
<message>
<source>Unchanged</source>
<translation>不変</translation>
</message>
<message>
<source>Undo</source>
<translation>元に戻す</translation>
</message>
<message>
<source>Undo, redo</source>
<translation>元に戻す、やり直す</translation>
</message>
<message>
<source>Unfilled field</source>
<translation>未記入の欄</translation>
</message>
<message>
<source>Unit</source>
<translation>単位</translation>
</message>
<message>
<source>Units, synonyms and rounding cost nothing.</source>
<translation>単位、同義語、数値の丸めは減点されません。</translation>
</message>
<message>
<source>Unlike the Invert tool, this also changes what the model reads.</source>
<translation>表示の白黒反転と異なり、モデルへの入力も反転します。</translation>
</message>
<message>
<source>Unnamed abnormality</source>
<translation>未特定の異常</translation>
</message>
<message>
<source>Unpacked, its text</source>
<translation>展開後のテキスト</translation>
</message>
<message>
<source>Unpacked, the file</source>
<translation>展開後のファイル</translation>
</message>
<message>
<source>Unpacked, the workbook</source>
<translation>展開後のブック</translation>
</message>
<message>
<source>Unread</source>
<translation>未解釈</translation>
</message>
<message>
<source>Unread: {count}</source>
<translation>未解釈: {count}</translation>
</message>
<message>
<source>Unsigned, the summary says that it is not reviewed.</source>
<translation>署名しない場合、サマリーには未レビューと記載されます。</translation>
</message>
<message>
<source>Update checklist (F7)</source>
<translation>チェックリストを更新 (F7)</translation>
</message>
<message>
<source>Upper lobe</source>
<translation>上葉</translation>
</message>
<message>
<source>Upper zone</source>
<translation>上肺野</translation>
</message>
<message>
<source>Urgent</source>
<translation>至急</translation>
</message>
<message>
<source>Use another file…</source>
<translation>別のファイルを使用…</translation>
</message>
<message>
<source>Use another workspace…</source>
<translation>別のワークスペースを使用…</translation>
</message>
<message>
<source>Use for every text</source>
<translation>すべてのテキストに適用</translation>
</message>
<message>
<source>Use the bundled guidelines</source>
<translation>同梱のガイドラインを使用</translation>
</message>
<message>
<source>Use the new pack</source>
<translation>新パックを使う</translation>
</message>
<message>
<source>Value</source>
<translation>値</translation>
</message>
<message>
<source>Values</source>
<translation>値</translation>
</message>
<message>
<source>Values of "{header}" were left out ({count:,} in all): {cause}.</source>
<translation>「{header}」の値を省略しました（計 {count:,} 件）: {cause}。</translation>
</message>
<message>
<source>Values over time</source>
<translation>計測値の推移</translation>
</message>
<message>
<source>Values over time…</source>
<translation>計測値の推移…</translation>
</message>
<message>
<source>Valve disease</source>
<translation>弁膜症</translation>
</message>
<message>
<source>Vegetation</source>
<translation>疣腫</translation>
</message>
<message>
<source>Ventricular septal defect</source>
<translation>心室中隔欠損</translation>
</message>
<message>
<source>Ventricular septum</source>
<translation>心室中隔</translation>
</message>
<message>
<source>Version</source>
<translation>版</translation>
</message>
<message>
<source>Vertebral fracture</source>
<translation>椎体骨折</translation>
</message>
<message>
<source>Vertebral variant</source>
<translation>椎体の破格</translation>
</message>
<message>
<source>Vertebral wedge deformity</source>
<translation>椎体の楔状変形</translation>
</message>
<message>
<source>Vertebroplasty cement</source>
<translation>椎体形成術のセメント</translation>
</message>
<message>
<source>View unknown</source>
<translation>撮影方向不明</translation>
</message>
<message>
<source>Volume loss</source>
<translation>容積減少</translation>
</message>
<message>
<source>W {width} · L {level} · Zoom {zoom}</source>
<translation>WW {width} · WL {level} · 倍率 {zoom}</translation>
</message>
<message>
<source>Waiting</source>
<translation>待機中</translation>
</message>
<message>
<source>Waiting for the model: {count:,}</source>
<translation>モデルの実行待ち: {count:,} 件</translation>
</message>
<message>
<source>Wall</source>
<translation>壁</translation>
</message>
<message>
<source>Wall motion abnormality</source>
<translation>壁運動異常</translation>
</message>
<message>
<source>Wall motion with stress</source>
<translation>負荷時の壁運動</translation>
</message>
<message>
<source>Was {meant} meant, not {written}?</source>
<translation>{written} ではなく {meant} ではありませんか？</translation>
</message>
<message>
<source>Watched folder</source>
<translation>監視フォルダー</translation>
</message>
<message>
<source>What</source>
<translation>対象</translation>
</message>
<message>
<source>What does “{label}” measure? The answer applies to all your lab's reports.</source>
<translation>「{label}」は何の計測値ですか？この指定は当施設のすべてのレポートに適用されます。</translation>
</message>
<message>
<source>What the scheme forbids cannot be marked as reviewed</source>
<translation>ラベル体系に反する箇所があればレビュー完了にできない</translation>
</message>
<message>
<source>When</source>
<translation>日時</translation>
</message>
<message>
<source>Where</source>
<translation>部位</translation>
</message>
<message>
<source>Whichever is quicker</source>
<translation>速い方を自動選択</translation>
</message>
<message>
<source>Who was told</source>
<translation>連絡先</translation>
</message>
<message>
<source>Why must the signed report of {name} change?</source>
<translation>{name} の署名済みレポートを変更する理由を入力してください。</translation>
</message>
<message>
<source>Window and level</source>
<translation>ウィンドウ幅・レベル</translation>
</message>
<message>
<source>Window presets</source>
<translation>ウィンドウプリセット</translation>
</message>
<message>
<source>Window presets (1 to 4)</source>
<translation>ウィンドウプリセット (1〜4)</translation>
</message>
<message>
<source>Window presets: lung, mediastinum, bone, full range</source>
<translation>ウィンドウのプリセット: 肺野、縦隔、骨、全階調</translation>
</message>
<message>
<source>With commas between. Empty for one that is only set or not</source>
<translation>カンマで区切って入力。有無だけの属性は空欄</translation>
</message>
<message>
<source>With its repeated text written out, the workbook</source>
<translation>繰り返しのテキストを展開したブック</translation>
</message>
<message>
<source>With modality</source>
<translation>モダリティ込み</translation>
</message>
<message>
<source>With none ticked, any label will do. For other pairs, add the relation again.</source>
<translation>チェックがなければ全ラベルが対象です。別の組み合わせは、同じ名前の関係をもう1つ追加します。</translation>
</message>
<message>
<source>With {given}, {quantity} should be {expected}, but the report gives {stated}.</source>
<translation>{given} から求めた{quantity}は {expected} ですが、レポートでは {stated} です。</translation>
</message>
<message>
<source>Women</source>
<translation>女性</translation>
</message>
<message>
<source>Words to find</source>
<translation>検索する語句</translation>
</message>
<message>
<source>Words, a standard name, a code or a date</source>
<translation>語句、標準名、コードまたは日付</translation>
</message>
<message>
<source>Working…</source>
<translation>処理しています…</translation>
</message>
<message>
<source>Worklist</source>
<translation>ワークリスト</translation>
</message>
<message>
<source>Workspace</source>
<translation>ワークスペース</translation>
</message>
<message>
<source>Worse</source>
<translation>増悪</translation>
</message>
<message>
<source>Write a date as 2024-02-15, 2024-02 or 2024.</source>
<translation>日付は 2024-02-15、2024-02、2024 のように書いてください。</translation>
</message>
<message>
<source>Write each of your own flags on a line. Each counts as a fault of the reader's.</source>
<translation>独自の指摘を 1 行に 1 件ずつ書いてください。それぞれ読影医の誤りとして数えます。</translation>
</message>
<message>
<source>Write the holidays as 2026-12-25, 2027-01-01.</source>
<translation>休日は 2026-12-25, 2027-01-01 のように書いてください。</translation>
</message>
<message>
<source>Writing JaMIE CoNLL needs MeCab. In the source folder, run: pip install '.[conll]'</source>
<translation>JaMIE CoNLL の書き出しには MeCab が必要です。ソースフォルダーで次を実行してください: pip install '.[conll]'</translation>
</message>
<message>
<source>Wrong unit</source>
<translation>単位の誤り</translation>
</message>
<message>
<source>Wrote {count:,} files to {folder}.</source>
<translation>{count:,} 個のファイルを {folder} に保存しました。</translation>
</message>
<message>
<source>Wrote {files} to {folder}.</source>
<translation>{files} を {folder} に保存しました。</translation>
</message>
<message>
<source>Wrote {path}.</source>
<translation>{path} に保存しました。</translation>
</message>
<message>
<source>YYYY-MM-DD HH:MM</source>
<translation>YYYY-MM-DD HH:MM</translation>
</message>
<message>
<source>You entered “{words}” on this patient's study of {date}, and not here.</source>
<translation>「{words}」は、この検査ではなく、この患者の {date} の検査に入力されています。</translation>
</message>
<message>
<source>You entered “{words}”, and it is no longer in the report.</source>
<translation>「{words}」と入力しましたが、現在の報告にはありません。</translation>
</message>
<message>
<source>You typed this where it could not be entered: {text}</source>
<translation>入力できない場所で次の内容が入力されました: {text}</translation>
</message>
<message>
<source>You typed “{words}”, but it did not reach the findings.</source>
<translation>「{words}」と入力しましたが、所見には入っていません。</translation>
</message>
<message>
<source>Your lab's limits and labels are kept in {path}.</source>
<translation>検査室の基準値とラベルは {path} に保存されています。</translation>
</message>
<message>
<source>Your latest changes are not saved. {cause} Keep Readroom open: it holds them, and keeps trying.</source>
<translation>最新の変更は保存されていません。{cause} 変更を保持して再試行を続けるので、Readroom を閉じないでください。</translation>
</message>
<message>
<source>Your latest changes cannot be saved. {cause} You can still copy or export them.</source>
<translation>最新の変更を保存できません。{cause} コピーやエクスポートは可能です。</translation>
</message>
<message>
<source>Your name, as it should appear on what you review. You can change it in Settings.</source>
<translation>レビューの記録に残す名前を入力してください。設定で変更できます。</translation>
</message>
<message>
<source>Your own wording for a normal study. Accept normal (F6) uses it.</source>
<translation>正常例に使う独自の文面です。「正常とする」(F6) で使われます。</translation>
</message>
<message>
<source>Zoom</source>
<translation>ズーム</translation>
</message>
<message>
<source>Zoom in</source>
<translation>拡大</translation>
</message>
<message>
<source>Zoom in, zoom out, fit</source>
<translation>拡大、縮小、全体表示</translation>
</message>
<message>
<source>Zoom out</source>
<translation>縮小</translation>
</message>
<message>
<source>a document's {key}</source>
<translation>文書の {key}</translation>
</message>
<message>
<source>a text's exact spaces and blank lines</source>
<translation>本文の正確な空白と空行</translation>
</message>
<message>
<source>a text's first U+FEFF</source>
<translation>本文の先頭の U+FEFF</translation>
</message>
<message>
<source>accepted flag</source>
<translation>指摘を承認</translation>
</message>
<message>
<source>accession number</source>
<translation>受付番号</translation>
</message>
<message>
<source>added</source>
<translation>追加</translation>
</message>
<message>
<source>added as a reference</source>
<translation>参照として追加</translation>
</message>
<message>
<source>after</source>
<translation>以後</translation>
</message>
<message>
<source>age</source>
<translation>年齢</translation>
</message>
<message>
<source>amended</source>
<translation>改訂</translation>
</message>
<message>
<source>an unknown date</source>
<translation>日時不明</translation>
</message>
<message>
<source>an unknown transfer syntax</source>
<translation>不明な転送構文</translation>
</message>
<message>
<source>article {number}</source>
<translation>記事 {number}</translation>
</message>
<message>
<source>backed up</source>
<translation>バックアップ</translation>
</message>
<message>
<source>became spaces</source>
<translation>を空白に置換</translation>
</message>
<message>
<source>became {label}</source>
<translation>を {label} に変換</translation>
</message>
<message>
<source>before</source>
<translation>以前</translation>
</message>
<message>
<source>bilateral</source>
<translation>両側</translation>
</message>
<message>
<source>birth date</source>
<translation>生年月日</translation>
</message>
<message>
<source>brat</source>
<translation>brat</translation>
</message>
<message>
<source>by a model will be read as a person's</source>
<translation>のモデル出力は人手として読み込まれます</translation>
</message>
<message>
<source>cells</source>
<translation>セル</translation>
</message>
<message>
<source>cells, up to the last one filled</source>
<translation>セル（入力のある最後のセルまで）</translation>
</message>
<message>
<source>certainty</source>
<translation>確実性</translation>
</message>
<message>
<source>change</source>
<translation>変化</translation>
</message>
<message>
<source>changed</source>
<translation>を変更</translation>
</message>
<message>
<source>changed images</source>
<translation>画像を変更</translation>
</message>
<message>
<source>changed indication</source>
<translation>検査目的を変更</translation>
</message>
<message>
<source>changed job</source>
<translation>作業を変更</translation>
</message>
<message>
<source>chose guidelines</source>
<translation>ガイドラインを選択</translation>
</message>
<message>
<source>code points</source>
<translation>コードポイント</translation>
</message>
<message>
<source>compare</source>
<translation>比較</translation>
</message>
<message>
<source>confidences</source>
<translation>確信度</translation>
</message>
<message>
<source>control characters</source>
<translation>制御文字</translation>
</message>
<message>
<source>copied</source>
<translation>コピー</translation>
</message>
<message>
<source>corrected</source>
<translation>訂正</translation>
</message>
<message>
<source>date</source>
<translation>日付</translation>
</message>
<message>
<source>dates and codes</source>
<translation>日付とコード</translation>
</message>
<message>
<source>deleted patient</source>
<translation>患者を削除</translation>
</message>
<message>
<source>discarded addendum</source>
<translation>追記を破棄</translation>
</message>
<message>
<source>dismissed flag</source>
<translation>指摘を却下</translation>
</message>
<message>
<source>doccano JSONL</source>
<translation>doccano JSONL</translation>
</message>
<message>
<source>duration</source>
<translation>期間</translation>
</message>
<message>
<source>e' velocity</source>
<translation>e' 速度</translation>
</message>
<message>
<source>edited</source>
<translation>編集</translation>
</message>
<message>
<source>entities that overlap another</source>
<translation>重なるエンティティ</translation>
</message>
<message>
<source>entity ids</source>
<translation>エンティティ ID</translation>
</message>
<message>
<source>exam type</source>
<translation>検査種別</translation>
</message>
<message>
<source>executed</source>
<translation>実施</translation>
</message>
<message>
<source>exported</source>
<translation>エクスポート</translation>
</message>
<message>
<source>feature</source>
<translation>特徴</translation>
</message>
<message>
<source>finish</source>
<translation>終了</translation>
</message>
<message>
<source>general</source>
<translation>一般</translation>
</message>
<message>
<source>image rejected after signing</source>
<translation>署名後に画像が取り消し</translation>
</message>
<message>
<source>implausible</source>
<translation>不自然</translation>
</message>
<message>
<source>imported</source>
<translation>インポート</translation>
</message>
<message>
<source>in the abnormal range</source>
<translation>異常の範囲</translation>
</message>
<message>
<source>in the mild range</source>
<translation>軽度の範囲</translation>
</message>
<message>
<source>in the moderate range</source>
<translation>中等度の範囲</translation>
</message>
<message>
<source>in the severe range</source>
<translation>高度の範囲</translation>
</message>
<message>
<source>increased</source>
<translation>増大</translation>
</message>
<message>
<source>institution</source>
<translation>施設</translation>
</message>
<message>
<source>inverted</source>
<translation>白黒が反転している</translation>
</message>
<message>
<source>issuer of the patient ID</source>
<translation>患者 ID の発行元</translation>
</message>
<message>
<source>joined</source>
<translation>検査を結合</translation>
</message>
<message>
<source>left</source>
<translation>左</translation>
</message>
<message>
<source>left out</source>
<translation>を省略</translation>
</message>
<message>
<source>line {number}</source>
<translation>{number} 行目</translation>
</message>
<message>
<source>lines</source>
<translation>行</translation>
</message>
<message>
<source>lost</source>
<translation>を消失</translation>
</message>
<message>
<source>machine draft</source>
<translation>自動生成</translation>
</message>
<message>
<source>med</source>
<translation>医療</translation>
</message>
<message>
<source>messages</source>
<translation>メッセージ</translation>
</message>
<message>
<source>mild</source>
<translation>軽度</translation>
</message>
<message>
<source>mild-moderate</source>
<translation>軽度〜中等度</translation>
</message>
<message>
<source>mildly increased</source>
<translation>軽度増大</translation>
</message>
<message>
<source>mildly reduced</source>
<translation>軽度低下</translation>
</message>
<message>
<source>misc</source>
<translation>その他</translation>
</message>
<message>
<source>moderate</source>
<translation>中等度</translation>
</message>
<message>
<source>moderate-severe</source>
<translation>中等度〜高度</translation>
</message>
<message>
<source>moderately increased</source>
<translation>中等度増大</translation>
</message>
<message>
<source>moderately reduced</source>
<translation>中等度低下</translation>
</message>
<message>
<source>negated</source>
<translation>非実施</translation>
</message>
<message>
<source>negative</source>
<translation>陰性</translation>
</message>
<message>
<source>no_finding can only be set to present. To deny it, set the finding that you see.</source>
<translation>no_finding には present しか指定できません。否定するには、認められる所見を指定してください。</translation>
</message>
<message>
<source>normal</source>
<translation>正常</translation>
</message>
<message>
<source>nothing shows whether the day or the month comes first</source>
<translation>日と月のどちらが先か判断できません</translation>
</message>
<message>
<source>on</source>
<translation>同時</translation>
</message>
<message>
<source>opened addendum</source>
<translation>追記を開始</translation>
</message>
<message>
<source>other</source>
<translation>その他</translation>
</message>
<message>
<source>other result, not taken</source>
<translation>異なる結果（不採用）</translation>
</message>
<message>
<source>overruled conflicts</source>
<translation>矛盾を承知で署名</translation>
</message>
<message>
<source>pages</source>
<translation>ページ</translation>
</message>
<message>
<source>patient ID</source>
<translation>患者 ID</translation>
</message>
<message>
<source>patient name</source>
<translation>患者氏名</translation>
</message>
<message>
<source>positive</source>
<translation>陽性</translation>
</message>
<message>
<source>printed</source>
<translation>印刷</translation>
</message>
<message>
<source>read anyway</source>
<translation>警告を承知で解析</translation>
</message>
<message>
<source>reader</source>
<translation>読影者</translation>
</message>
<message>
<source>record {number}</source>
<translation>レコード {number}</translation>
</message>
<message>
<source>recorded case review</source>
<translation>症例レビューを記録</translation>
</message>
<message>
<source>records</source>
<translation>レコード</translation>
</message>
<message>
<source>reduced</source>
<translation>低下</translation>
</message>
<message>
<source>region</source>
<translation>部位</translation>
</message>
<message>
<source>relations</source>
<translation>関係</translation>
</message>
<message>
<source>relations from an entity to itself</source>
<translation>自分自身への関係</translation>
</message>
<message>
<source>removed</source>
<translation>削除</translation>
</message>
<message>
<source>renumbered</source>
<translation>を振り直し</translation>
</message>
<message>
<source>reopened flag</source>
<translation>指摘を未判定に変更</translation>
</message>
<message>
<source>repaired</source>
<translation>修復</translation>
</message>
<message>
<source>rescored after signing</source>
<translation>署名後に再採点</translation>
</message>
<message>
<source>restored backup</source>
<translation>バックアップから復元</translation>
</message>
<message>
<source>restored revision</source>
<translation>版を復元</translation>
</message>
<message>
<source>reviewed</source>
<translation>レビュー</translation>
</message>
<message>
<source>right</source>
<translation>右</translation>
</message>
<message>
<source>rows</source>
<translation>行</translation>
</message>
<message>
<source>same result</source>
<translation>結果に変化なし</translation>
</message>
<message>
<source>scheduled</source>
<translation>予定</translation>
</message>
<message>
<source>segments</source>
<translation>セグメント</translation>
</message>
<message>
<source>separators</source>
<translation>区切り文字</translation>
</message>
<message>
<source>set</source>
<translation>頻度</translation>
</message>
<message>
<source>severe</source>
<translation>高度</translation>
</message>
<message>
<source>severely increased</source>
<translation>高度増大</translation>
</message>
<message>
<source>severely reduced</source>
<translation>高度低下</translation>
</message>
<message>
<source>sex</source>
<translation>性別</translation>
</message>
<message>
<source>some entities</source>
<translation>一部のエンティティ</translation>
</message>
<message>
<source>sonographer</source>
<translation>検査技師</translation>
</message>
<message>
<source>start</source>
<translation>開始</translation>
</message>
<message>
<source>started by hand</source>
<translation>手動で作成</translation>
</message>
<message>
<source>state</source>
<translation>状態</translation>
</message>
<message>
<source>study date</source>
<translation>検査日</translation>
</message>
<message>
<source>study time</source>
<translation>検査時刻</translation>
</message>
<message>
<source>suspicious</source>
<translation>疑い</translation>
</message>
<message>
<source>the attribute {name}</source>
<translation>属性 {name}</translation>
</message>
<message>
<source>the label {label}</source>
<translation>ラベル {label}</translation>
</message>
<message>
<source>the record of deletions</source>
<translation>削除の記録</translation>
</message>
<message>
<source>the relation {label}</source>
<translation>関係 {label}</translation>
</message>
<message>
<source>the relations of those entities</source>
<translation>それらのエンティティの関係</translation>
</message>
<message>
<source>they are not dates</source>
<translation>日付ではありません</translation>
</message>
<message>
<source>time</source>
<translation>時刻</translation>
</message>
<message>
<source>took the file's signature</source>
<translation>ファイルの署名を引き継ぎ</translation>
</message>
<message>
<source>trace</source>
<translation>微量</translation>
</message>
<message>
<source>turned left</source>
<translation>左に回転している</translation>
</message>
<message>
<source>turned right</source>
<translation>右に回転している</translation>
</message>
<message>
<source>type</source>
<translation>種別</translation>
</message>
<message>
<source>unnamed_abnormality can only be dismissed. Set it to absent, or set the finding that you see.</source>
<translation>unnamed_abnormality は却下しかできません。absent にするか、認められる所見を指定してください。</translation>
</message>
<message>
<source>upside down</source>
<translation>上下が逆の</translation>
</message>
<message>
<source>value</source>
<translation>値</translation>
</message>
<message>
<source>who made an annotation</source>
<translation>アノテーションの作成者</translation>
</message>
<message>
<source>will be read as a byte order mark</source>
<translation>はバイト順マークとして読まれます</translation>
</message>
<message>
<source>with characters outside the BMP</source>
<translation>は BMP 外の文字を含みます</translation>
</message>
<message>
<source>{accepted:,} accepted, {dismissed:,} dismissed</source>
<translation>承認 {accepted:,} 件、却下 {dismissed:,} 件</translation>
</message>
<message>
<source>{count:,} of {total:,}</source>
<translation>{count:,} / {total:,} 件</translation>
</message>
<message>
<source>{count} to check</source>
<translation>要確認 {count} 件</translation>
</message>
<message>
<source>{count} to confirm</source>
<translation>要確認 {count} 件</translation>
</message>
<message>
<source>{detail} must be written as 2026-03-24 or 2026-03-24 09:10.</source>
<translation>{detail}は 2026-03-24 または 2026-03-24 09:10 のように書いてください。</translation>
</message>
<message>
<source>{earlier} has become {today}, but the report says {words}.</source>
<translation>{earlier} から {today} に変化していますが、レポートには {words} とあります。</translation>
</message>
<message>
<source>{element}: not mentioned.</source>
<translation>{element}: 記載がありません。</translation>
</message>
<message>
<source>{file}: a spelling of {name} is not a valid pattern ({fault}).</source>
<translation>{file}: {name} の表記が正しいパターンではありません（{fault}）。</translation>
</message>
<message>
<source>{finding} can have only one {kind}.</source>
<translation>{finding}に指定できる {kind} は 1 つだけです。</translation>
</message>
<message>
<source>{finding} cannot be "{word}". Choose from {options}.</source>
<translation>{finding}に「{word}」は指定できません。{options} から選んでください。</translation>
</message>
<message>
<source>{finding} has one side in the text, and another in the checklist.</source>
<translation>{finding}の左右が、本文とチェックリストで異なります。</translation>
</message>
<message>
<source>{finding} is already set otherwise. Enter again adds this one. "no" removes the first.</source>
<translation>{finding}はすでに別の内容で設定されています。もう一度 Enter を押すと追加し、"no" で先のものを削除します。</translation>
</message>
<message>
<source>{finding} is denied here, but affirmed elsewhere.</source>
<translation>{finding}はここでは否定されていますが、別の箇所では肯定されています。</translation>
</message>
<message>
<source>{finding} is denied here, but is in the checklist.</source>
<translation>{finding}はここでは否定されていますが、チェックリストでは所見ありです。</translation>
</message>
<message>
<source>{finding} is in the addendum's reason, but not in the report.</source>
<translation>{finding}は追記の理由にありますが、報告には書かれていません。</translation>
</message>
<message>
<source>{finding} is in the checklist, but not in the text.</source>
<translation>{finding}はチェックリストにありますが、本文にありません。</translation>
</message>
<message>
<source>{finding} is in the findings, but not in the impression.</source>
<translation>{finding}が所見にはありますが、診断にはありません。</translation>
</message>
<message>
<source>{finding} is in the impression, but not in the findings.</source>
<translation>{finding}は診断にありますが、所見にありません。</translation>
</message>
<message>
<source>{finding} is in the text, but not in the checklist.</source>
<translation>{finding}は本文にありますが、チェックリストにありません。</translation>
</message>
<message>
<source>{finding} is under Technique or Comparison, and not in the findings.</source>
<translation>{finding}が撮影方法または比較の欄にあり、所見にはありません。</translation>
</message>
<message>
<source>{finding} is {one} in the findings, but {other} in the impression.</source>
<translation>{finding}は、所見では {one}、診断では {other} です。</translation>
</message>
<message>
<source>{finding} should reach the referring clinician at once.</source>
<translation>{finding}: 直ちに依頼医に連絡する必要があります。</translation>
</message>
<message>
<source>{finding}: ruled out</source>
<translation>{finding}: 否定</translation>
</message>
<message>
<source>{finding}: the findings and the impression describe it differently.</source>
<translation>{finding}：所見と診断で記述が異なります。</translation>
</message>
<message>
<source>{finding}: the findings and the impression give different degrees.</source>
<translation>{finding}: 所見と診断で程度が異なります。</translation>
</message>
<message>
<source>{finding}: the findings and the impression give different places.</source>
<translation>{finding}：所見と診断で部位が異なります。</translation>
</message>
<message>
<source>{finding}: the findings and the impression give different sides.</source>
<translation>{finding}の左右が所見と診断で異なります。</translation>
</message>
<message>
<source>{finding}: the findings and the impression give different zones.</source>
<translation>{finding}: 所見と診断で肺野の高さが異なります。</translation>
</message>
<message>
<source>{finding}: {grade} or worse</source>
<translation>{finding}: {grade}以上</translation>
</message>
<message>
<source>{format} cannot hold this document. {cause}</source>
<translation>この文書は {format} では保存できません。{cause}</translation>
</message>
<message>
<source>{format} cannot hold {what}</source>
<translation>{format} には{what}を保存できません</translation>
</message>
<message>
<source>{grade} (uncertain)</source>
<translation>{grade}（疑い）</translation>
</message>
<message>
<source>{hours:,.0f} hours</source>
<translation>{hours:,.0f} 時間</translation>
</message>
<message>
<source>{id} could not be read.</source>
<translation>{id} を読み込めませんでした。</translation>
</message>
<message>
<source>{id} does not have the same pictures as item {key}, which is signed. Both are kept. To report them together, open an addendum and join them.</source>
<translation>{id} の画像は、署名済みの項目 {key} と異なります。両方を残しました。まとめて報告するには、追記を開始して結合してください。</translation>
</message>
<message>
<source>{id} has no chest report.</source>
<translation>{id} には胸部レポートがありません。</translation>
</message>
<message>
<source>{id} has taken the place of another picture, which item {key} was made from. Both items are kept.</source>
<translation>{id} は、項目 {key} の元になった画像と置き換わっています。両方の項目を残しました。</translation>
</message>
<message>
<source>{id} has the id and words of item {key}, but another patient or date. Remove whichever is wrong.</source>
<translation>{id} は項目 {key} と ID も本文も同じですが、患者または日付が異なります。誤っている方を削除してください。</translation>
</message>
<message>
<source>{id} has the patient and accession number of item {key}. If it is a correction, remove that item.</source>
<translation>{id} の患者と受付番号は項目 {key} と同じです。訂正版であれば、その項目を削除してください。</translation>
</message>
<message>
<source>{id} is not a study of images.</source>
<translation>{id} は画像検査ではありません。</translation>
</message>
<message>
<source>{id}: A short correction was merged into the report. Check what stands.</source>
<translation>{id}: 短い訂正を報告に統合しました。現在の内容を確認してください。</translation>
</message>
<message>
<source>{id}: Corrected on import: {details}.</source>
<translation>{id}: インポートで訂正しました: {details}。</translation>
</message>
<message>
<source>{id}: Item {key} has someone's own annotations of this text. The file's are kept beside them, as a new item.</source>
<translation>{id}: 項目 {key} には、このテキストへの人手のアノテーションがあります。ファイルのものは新しい項目として残しました。</translation>
</message>
<message>
<source>{id}: The file's annotations replaced the earlier ones, which are in History.</source>
<translation>{id}: ファイルのアノテーションで置き換えました。以前のものは履歴にあります。</translation>
</message>
<message>
<source>{id}: The latest version stands, and the earlier one no longer counts.</source>
<translation>{id}: 最新の版が有効で、前の版は集計されません。</translation>
</message>
<message>
<source>{id}: The latest version stands. What was decided on the earlier one stays in the quarter's record.</source>
<translation>{id}: 最新の版が有効です。前の版での判断は四半期の記録に残ります。</translation>
</message>
<message>
<source>{id}: The order was cancelled, so its report no longer counts.</source>
<translation>{id}: オーダーが取り消されたため、そのレポートは集計されません。</translation>
</message>
<message>
<source>{id}: The signed report keeps the earlier details until you sign an addendum.</source>
<translation>{id}: 追記に署名するまで、署名済みレポートの情報は以前のままです。</translation>
</message>
<message>
<source>{id}: This copy has the {detail} {old}, which has been corrected. It stays {now}.</source>
<translation>{id}: このコピーの{detail}は訂正前の {old} です。{now} のままにします。</translation>
</message>
<message>
<source>{kind} (current)</source>
<translation>{kind}（現在）</translation>
</message>
<message>
<source>{left} of {count} to check</source>
<translation>未判定 {left} / {count} 件</translation>
</message>
<message>
<source>{length} mm</source>
<translation>{length} mm</translation>
</message>
<message>
<source>{length} mm at detector</source>
<translation>{length} mm（検出器面）</translation>
</message>
<message>
<source>{length} mm, calibration unknown</source>
<translation>{length} mm（校正不明）</translation>
</message>
<message>
<source>{length} px</source>
<translation>{length} px</translation>
</message>
<message>
<source>{names}: This is not a chest radiograph, so no report was drafted.</source>
<translation>{names}: 胸部 X 線画像ではないため、下書きを作成しませんでした。</translation>
</message>
<message>
<source>{name} cannot be given in {unit}.</source>
<translation>{name}を {unit} で指定することはできません。</translation>
</message>
<message>
<source>{name} cannot be read as JSON. Mend it or delete it.</source>
<translation>{name} を JSON として読み込めません。修正するか削除してください。</translation>
</message>
<message>
<source>{name} cannot be read, and may be a film of this study.</source>
<translation>{name} を読み込めません。この検査の画像の可能性があります。</translation>
</message>
<message>
<source>{name} cannot be read: {reason}.</source>
<translation>{name} を読み込めません: {reason}。</translation>
</message>
<message>
<source>{name} does not look like a chest radiograph, and was read anyway. Distrust the draft.</source>
<translation>{name} は胸部 X 線画像には見えませんが、そのまま解析しました。下書きを信用しないでください。</translation>
</message>
<message>
<source>{name} has a mistake: {fault}.</source>
<translation>{name} に誤りがあります: {fault}。</translation>
</message>
<message>
<source>{name} has no limits for {quantity}.</source>
<translation>{name} に {quantity} の基準値がありません。</translation>
</message>
<message>
<source>{name} is larger than {limit} MB.</source>
<translation>{name} は {limit} MB を超えています。</translation>
</message>
<message>
<source>{name} is not UTF-8 text. Save it as UTF-8.</source>
<translation>{name} は UTF-8 のテキストではありません。UTF-8 で保存してください。</translation>
</message>
<message>
<source>{name} is not a quarter. Write it as 2025-Q3.</source>
<translation>{name} は四半期の表記ではありません。2025-Q3 のように書いてください。</translation>
</message>
<message>
<source>{name} is not one of {names}.</source>
<translation>{name} は {names} のいずれでもありません。</translation>
</message>
<message>
<source>{name} is not valid TOML: {fault}.</source>
<translation>{name} は正しい TOML ではありません: {fault}。</translation>
</message>
<message>
<source>{name} is signed and locked. Press Ctrl+E to change it.</source>
<translation>{name} は署名済みでロックされています。変更するには Ctrl+E を押してください。</translation>
</message>
<message>
<source>{name} is signed by {reviewer}, and locked.</source>
<translation>{name} は {reviewer} が署名済みで、ロックされています。</translation>
</message>
<message>
<source>{name} looks {fault}. The model read it the right way round.</source>
<translation>{name} は{fault}ようです。モデルは補正して解析しました。</translation>
</message>
<message>
<source>{name} was left out: it does not look like a chest radiograph.</source>
<translation>{name} は胸部 X 線画像ではないようなので除外しました。</translation>
</message>
<message>
<source>{name} was not written. {cause}</source>
<translation>{name} を書き出せませんでした。{cause}</translation>
</message>
<message>
<source>{name}, message {number}</source>
<translation>{name}、メッセージ {number}</translation>
</message>
<message>
<source>{name}, order {number}</source>
<translation>{name}、オーダー {number}</translation>
</message>
<message>
<source>{name}, row {number}</source>
<translation>{name}、{number} 行目</translation>
</message>
<message>
<source>{name}, sheet {sheet}</source>
<translation>{name}、シート {sheet}</translation>
</message>
<message>
<source>{name}: The signed report has NOT gone to the outgoing folder yet.</source>
<translation>{name}: 署名済みの報告はまだ送信フォルダーに出力されていません。</translation>
</message>
<message>
<source>{name}: mean {mean:.1f}. Reports: {count:,}.</source>
<translation>{name}: 平均 {mean:.1f}（{count:,} 件）</translation>
</message>
<message>
<source>{name}: the reference that you pasted is not compared yet. Open that form to go on.</source>
<translation>{name}: 貼り付けた参照レポートはまだ比較されていません。そのフォームを開いて続けてください。</translation>
</message>
<message>
<source>{name}: what you entered in Case review is not saved yet. Open that form to go on.</source>
<translation>{name}: 症例レビューの入力内容はまだ保存されていません。そのフォームを開いて続けてください。</translation>
</message>
<message>
<source>{name}: what you entered in Details is not saved yet. Open that form to go on.</source>
<translation>{name}: 基本情報の入力内容はまだ保存されていません。そのフォームを開いて続けてください。</translation>
</message>
<message>
<source>{name}: you began a reason to dismiss “{flag}” Press D on that flag to go on.</source>
<translation>{name}: 「{flag}」を却下する理由が入力途中です。その指摘で D を押して続けてください。</translation>
</message>
<message>
<source>{name}: you began the reason for an addendum. Press Ctrl+E to go on.</source>
<translation>{name}: 追記の理由が入力途中です。Ctrl+E を押して続けてください。</translation>
</message>
<message>
<source>{name}: {count:,} of {total:,} reports</source>
<translation>{name}: {total:,} 件中 {count:,} 件</translation>
</message>
<message>
<source>{name}: {setting} is not a known setting.</source>
<translation>{name}: {setting} という設定はありません。</translation>
</message>
<message>
<source>{note} ({count:,} in all).</source>
<translation>{note}（計 {count:,} 件）。</translation>
</message>
<message>
<source>{number} of {count}</source>
<translation>{number} / {count}</translation>
</message>
<message>
<source>{number} of {count} ›</source>
<translation>{number} / {count} ›</translation>
</message>
<message>
<source>{one} and {other} have the same study UID, but differ in {detail}. They are kept as two studies.</source>
<translation>{one} と {other} は検査 UID が同じですが、{detail}が異なります。別々の検査として扱います。</translation>
</message>
<message>
<source>{path} already exists.</source>
<translation>{path} はすでに存在します。</translation>
</message>
<message>
<source>{path} already exists. Delete it, or choose another --out.</source>
<translation>{path} はすでに存在します。削除するか、別の --out を指定してください。</translation>
</message>
<message>
<source>{path} already exists. Give the new pack another name.</source>
<translation>{path} はすでに存在します。新パックに別の名前を付けてください。</translation>
</message>
<message>
<source>{path} cannot be read or written. Its disk may be full or disconnected.</source>
<translation>{path} を読み書きできません。ディスクがいっぱいか、接続されていない可能性があります。</translation>
</message>
<message>
<source>{path} cannot be used: {reason}.</source>
<translation>{path} を使用できません: {reason}。</translation>
</message>
<message>
<source>{path} cannot be written: it or its folder is read-only, or belongs to another user.</source>
<translation>{path} に書き込めません。読み取り専用か、別のユーザーのものです。</translation>
</message>
<message>
<source>{path} cannot be written: {cause}.</source>
<translation>{path} に書き込めません（{cause}）。</translation>
</message>
<message>
<source>{path} has a damaged setting, index or line of its log. Restore a backup, or run `readroom workspace repair`.</source>
<translation>{path} の設定、索引またはログの一部が破損しています。バックアップから復元するか、`readroom workspace repair` を実行してください。</translation>
</message>
<message>
<source>{path} has damaged items ({count:,} in all): {keys}. Restore a backup, or remove them.</source>
<translation>{path} に破損した項目があります（計 {count:,} 件）: {keys}。バックアップから復元するか、それらを削除してください。</translation>
</message>
<message>
<source>{path} is a backup of another workspace, and was left as it is. Choose another name.</source>
<translation>{path} は別のワークスペースのバックアップのため、変更しませんでした。別の名前を選んでください。</translation>
</message>
<message>
<source>{path} is a folder. A workspace is a file.</source>
<translation>{path} はフォルダーです。ワークスペースにはファイルを指定してください。</translation>
</message>
<message>
<source>{path} is an image or a report, and was left as it is.</source>
<translation>{path} は画像または報告のため、そのままにしました。</translation>
</message>
<message>
<source>{path} is damaged, or is not a Readroom workspace. Restore a backup.</source>
<translation>{path} は壊れているか、Readroom のワークスペースではありません。バックアップから復元してください。</translation>
</message>
<message>
<source>{path} is from a newer release of Readroom, and was left untouched. Upgrade to open it.</source>
<translation>{path} は新しい版の Readroom のものです。開くには Readroom を更新してください。ファイルは変更していません。</translation>
</message>
<message>
<source>{path} is in use by another copy of Readroom. Switch to that copy, or close it first.</source>
<translation>{path} は別の Readroom が使用中です。そちらに切り替えるか、先に終了してください。</translation>
</message>
<message>
<source>{path} is not a model pack: it has no readable {file}.</source>
<translation>{path} はモデルパックではありません（{file} を読み込めません）。</translation>
</message>
<message>
<source>{path} is not a sound Readroom backup.</source>
<translation>{path} は正常な Readroom のバックアップではありません。</translation>
</message>
<message>
<source>{path} is not open.</source>
<translation>{path} は開かれていません。</translation>
</message>
<message>
<source>{path} was left as it is, and may not list every label of these documents.</source>
<translation>{path} は変更しませんでした。これらの文書のラベルが一部載っていない可能性があります。</translation>
</message>
<message>
<source>{points} given back</source>
<translation>減点取消 +{points}</translation>
</message>
<message>
<source>{quantity} is given as {written}, but has no unit.</source>
<translation>{quantity}は {written} と書かれていますが、単位がありません。</translation>
</message>
<message>
<source>{quantity} is given as {written}, but is measured in {unit}.</source>
<translation>{quantity}が {written} と記載されていますが、単位は {unit} です。</translation>
</message>
<message>
<source>{quantity} of {written} is outside the plausible {allowed}.</source>
<translation>{quantity} {written} は、ありうる範囲（{allowed}）を外れています。</translation>
</message>
<message>
<source>{question} must be one of {answers}.</source>
<translation>{question} には {answers} のいずれかを指定してください。</translation>
</message>
<message>
<source>{subject} is over the limit of {limit:,} MB.</source>
<translation>{subject}が上限（{limit:,} MB）を超えています。</translation>
</message>
<message>
<source>{text} is not a band. Write it as 41-51, &gt;=52 or &lt;=40.</source>
<translation>{text} は範囲ではありません。41-51、&gt;=52、&lt;=40 のように書いてください。</translation>
</message>
<message>
<source>{total:,} in all</source>
<translation>全 {total:,} 件</translation>
</message>
<message>
<source>{turned} and inverted</source>
<translation>白黒が反転し、{turned}</translation>
</message>
<message>
<source>{values}, but the report says {words}.</source>
<translation>{values}。一方、レポートには {words} とあります。</translation>
</message>
<message>
<source>{values}: this does not fit {words}.</source>
<translation>{values}: {words} と合いません。</translation>
</message>
<message>
<source>{values}: this is severe, but the report does not grade the {finding}.</source>
<translation>{values}: 高度に相当しますが、{finding}の重症度が記載されていません。</translation>
</message>
<message>
<source>▲ Significant: {change}</source>
<translation>▲ 重要: {change}</translation>
</message>
<message>
<source>○ Minor: {change}</source>
<translation>○ 軽微: {change}</translation>
</message>
</context>
</TS>
